package judge

import (
	"math"
	"slices"
	"strings"
	"unicode"
)

const (
	// Coherence is measured over windows of this many words, for a topic's first words.
	windowWords   = 300
	coherentWords = 10
)

// concordance says where each word occurs.
type concordance struct {
	words          map[string]*occurrences
	books, windows int
}

// occurrences are in ascending order.
type occurrences struct {
	windows []int32
	books   []bookCount
}

type bookCount struct{ book, count int32 }

func letterRuns(s string) []string {
	return strings.FieldsFunc(strings.ToLower(s), func(r rune) bool { return !unicode.IsLetter(r) })
}

func newConcordance(items []Item) *concordance {
	c := &concordance{words: make(map[string]*occurrences), books: len(items)}
	for b, item := range items {
		for window := range slices.Chunk(letterRuns(item.Text), windowWords) {
			for _, word := range window {
				if c.words[word] == nil {
					c.words[strings.Clone(word)] = new(occurrences)
				}
				c.words[word].add(int32(b), int32(c.windows))
			}
			c.windows++
		}
	}
	return c
}

func (o *occurrences) add(book, window int32) {
	if len(o.windows) == 0 || o.windows[len(o.windows)-1] != window {
		o.windows = append(o.windows, window)
	}
	if len(o.books) == 0 || o.books[len(o.books)-1].book != book {
		o.books = append(o.books, bookCount{book: book})
	}
	o.books[len(o.books)-1].count++
}

// cosines compares every two books by TF-IDF, with logarithmic term frequencies and
// without the words of a single book.
func (c *concordance) cosines() [][]float64 {
	products := make([][]float64, c.books)
	for b := range products {
		products[b] = make([]float64, c.books)
	}
	for _, o := range c.words {
		if len(o.books) == 1 {
			continue
		}
		weights := make([]float64, len(o.books))
		for i, a := range o.books {
			weights[i] = (1 + math.Log(float64(a.count))) * math.Log(float64(c.books)/float64(len(o.books)))
		}
		for i, a := range o.books {
			for j, b := range o.books {
				products[a.book][b.book] += weights[i] * weights[j]
			}
		}
	}
	lengths := make([]float64, c.books)
	for b := range lengths {
		lengths[b] = math.Sqrt(products[b][b])
	}
	for a, row := range products {
		for b := range row {
			if row[b] > 0 {
				row[b] /= lengths[a] * lengths[b]
			}
		}
	}
	return products
}

// coherence is the mean normalised pointwise mutual information of the pairs among
// a topic's first words, or zero if too few of them occur.
func (c *concordance) coherence(words []string) float64 {
	known := filter(distinct(strings.Fields(strings.ToLower(strings.Join(words, " ")))), func(w string) bool { return c.words[w] != nil })
	if len(known) < coherentWords {
		return 0
	}
	var npmi mean
	for i, a := range known[:coherentWords] {
		for _, b := range known[:i] {
			npmi.add(c.association(c.words[a].windows, c.words[b].windows))
		}
	}
	return npmi.value()
}

func (c *concordance) association(a, b []int32) float64 {
	if len(a) > len(b) {
		a, b = b, a
	}
	both := len(filter(a, func(window int32) bool {
		_, found := slices.BinarySearch(b, window)
		return found
	}))
	switch both {
	case 0:
		return -1
	case c.windows:
		return 1
	}
	chance := func(windows int) float64 { return float64(windows) / float64(c.windows) }
	return math.Log(chance(both)/(chance(len(a))*chance(len(b)))) / -math.Log(chance(both))
}
