// Package quality measures topics, and finds those that are no subject.
package quality

import (
	"math"
	"math/bits"
	"slices"

	"github.com/polyshelf/polyshelf/model"
)

// Cooccurrence counts the pages on which a topic's words meet, in the books that
// use the topic. Counting there alone keeps the cost in step with the library.
type Cooccurrence struct {
	Pages int32
	// Pairs is a lower triangle in rows. Its diagonal counts the pages with a word.
	Pairs []int32
}

// Add adds another count of the same words.
func (c *Cooccurrence) Add(other Cooccurrence) {
	if c.Pairs == nil {
		c.Pairs = make([]int32, len(other.Pairs))
	}
	c.Pages += other.Pages
	for i, n := range other.Pairs {
		c.Pairs[i] += n
	}
}

func (c *Cooccurrence) at(i, j int) float64 {
	i, j = max(i, j), min(i, j)
	return float64(c.Pairs[i*(i+1)/2+j])
}

// PageSets holds the set of pages on which each of a book's words occurs.
type PageSets struct {
	document *model.Document
	width    int
	bits     []uint64
}

// NewPageSets indexes a book.
func NewPageSets(d *model.Document) *PageSets {
	s := &PageSets{document: d, width: (len(d.Pages) + 63) / 64}
	s.bits = make([]uint64, s.width*len(d.Words))
	for p, page := range d.Pages {
		for _, word := range page {
			s.bits[int(word)*s.width+p/64] |= 1 << (p % 64)
		}
	}
	return s
}

func (s *PageSets) row(word int) []uint64 { return s.bits[word*s.width:][:s.width] }

// Frequencies returns the number of pages that have each word.
func (s *PageSets) Frequencies() model.Vector {
	frequencies := make(model.Vector, len(s.document.Words))
	for i, word := range s.document.Words {
		frequencies[i] = model.Entry{Index: word, Value: float32(common(s.row(i), s.row(i)))}
	}
	return frequencies
}

// Count counts the book's pages that have each two of the words.
func (s *PageSets) Count(words []int32) Cooccurrence {
	c := Cooccurrence{Pages: int32(len(s.document.Pages)), Pairs: make([]int32, 0, len(words)*(len(words)+1)/2)}
	rows := make([][]uint64, len(words))
	for i, word := range words {
		if position, ok := slices.BinarySearch(s.document.Words, word); ok {
			rows[i] = s.row(position)
		}
		for j := range i + 1 {
			c.Pairs = append(c.Pairs, common(rows[i], rows[j]))
		}
	}
	return c
}

func common(a, b []uint64) int32 {
	n := 0
	for i := range min(len(a), len(b)) {
		n += bits.OnesCount64(a[i] & b[i])
	}
	return int32(n)
}

// Association holds the normalised pointwise mutual information of each two of a
// topic's words: -1 if they never share a page, 0 by chance and 1 if they always do.
type Association [][]float64

// Associate works out the association of words over a library with the given
// number of pages, and of pages with each word. Outside the books that were
// counted, it takes the words to meet by chance.
func (c *Cooccurrence) Associate(words []int32, frequencies model.Vector, pages int) Association {
	a := make(Association, len(words))
	all, elsewhere := float64(pages), float64(pages)-float64(c.Pages)
	for i := range a {
		a[i] = make([]float64, len(words))
		for j := range i {
			ni, nj := float64(frequencies.At(words[i])), float64(frequencies.At(words[j]))
			both := 0.0
			if c.Pairs != nil {
				both = c.at(i, j) + (ni-c.at(i, i))*(nj-c.at(j, j))/max(1, elsewhere)
			}
			switch {
			case both >= all:
				a[i][j] = 1
			case both < 1:
				a[i][j] = -1
			default:
				a[i][j] = math.Log(both*all/(ni*nj)) / math.Log(all/both)
			}
			a[j][i] = a[i][j]
		}
	}
	return a
}

// Mean returns the mean association among the words at some positions.
func (a Association) Mean(positions []int) float64 {
	var sum float64
	for i, p := range positions {
		for _, q := range positions[:i] {
			sum += a[p][q]
		}
	}
	return sum / float64(max(1, len(positions)*(len(positions)-1)/2))
}
