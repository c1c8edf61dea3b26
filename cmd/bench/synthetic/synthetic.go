// Package synthetic makes a library of any size from a real one, for measuring
// how time and memory grow. Its books read as nonsense, but they keep the lengths,
// word frequencies and topical pages of their sources, and no two share text.
package synthetic

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/text"
)

const (
	chapterPages = 20
	// One chapter in this many comes from another book.
	borrowedOneIn = 3
	// Each generation respells one word in this many, sparing the commonest. Ten
	// generations then have about four times the words, as Heaps's law expects.
	respeltOneIn = 3
	commonWords  = 1000
	// One long word in this many changes places on its page. That breaks every
	// shingle by which editions are found, and leaves half of the word pairs.
	movedOneIn = 4
	longWord   = 4 // In bytes.
)

// Book is a record and its pages.
type Book struct {
	Key    string
	Record model.Record
	Pages  []string
}

// Generator derives books from sources. It is safe for concurrent use.
type Generator struct {
	sources []Book
	common  map[string]bool
	seed    uint64
}

// New returns a generator for one or more sources, each with one or more pages.
func New(sources []Book, seed uint64) *Generator {
	counts := make(map[string]int)
	for _, source := range sources {
		for pages := range slices.Chunk(source.Pages, chapterPages) {
			for w := range text.Words(pages[0]) {
				counts[strings.ToLower(pages[0][w.Start:w.End])]++
			}
		}
	}
	ranked := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	g := &Generator{sources: sources, common: make(map[string]bool), seed: seed}
	for _, word := range ranked[:min(commonWords, len(ranked))] {
		g.common[word] = true
	}
	return g
}

// Book returns the nth book, counting from 0. Each pass over the sources is a
// generation, with authors and spellings of its own.
func (g *Generator) Book(n int) Book {
	source := g.sources[n%len(g.sources)]
	d := dialect{g.common, n / len(g.sources)}
	random := rand.New(rand.NewPCG(g.seed, uint64(n))) //nolint:gosec // The same seed must give the same books.
	book := Book{Key: fmt.Sprintf("g%d-%s", d.generation, source.Key), Record: d.record(source.Record)}
	lenders := [...]int{random.IntN(len(g.sources)), random.IntN(len(g.sources))}
	for chapter := range slices.Chunk(source.Pages, chapterPages) {
		if random.IntN(borrowedOneIn) == 0 {
			lent := g.sources[lenders[random.IntN(len(lenders))]].Pages
			first := random.IntN(max(1, len(lent)-len(chapter)))
			chapter = lent[first:min(first+len(chapter), len(lent))]
		}
		for _, page := range chapter {
			book.Pages = append(book.Pages, d.respell(stir(page, random)))
		}
	}
	return book
}

// stir shuffles some of a page's long words among their places.
func stir(page string, random *rand.Rand) string {
	var places []text.Word
	long := random.IntN(movedOneIn)
	for w := range text.Words(page) {
		if w.End-w.Start >= longWord {
			if long++; long%movedOneIn == 0 {
				places = append(places, w)
			}
		}
	}
	var stirred strings.Builder
	end := 0
	order := random.Perm(len(places))
	successor := make([]int, len(places)) // One cycle, so that no word stays.
	for i, place := range order {
		successor[place] = order[(i+1)%len(order)]
	}
	for i, place := range places {
		moved := places[successor[i]]
		stirred.WriteString(page[end:place.Start])
		stirred.WriteString(page[moved.Start:moved.End])
		end = place.End
	}
	return stirred.String() + page[end:]
}

// dialect is the spelling of one generation.
type dialect struct {
	common     map[string]bool
	generation int
}

// ending spells the generation's number in syllables.
func (d dialect) ending() string {
	const consonants = "bdfgkmpvxz"
	var ending []byte
	for _, digit := range fmt.Sprint(d.generation) {
		ending = append(ending, 'o', consonants[digit-'0'])
	}
	return string(ending)
}

func (d dialect) respell(s string) string {
	var respelt strings.Builder
	ending, end := d.ending(), 0
	for w := range text.Words(s) {
		word := strings.ToLower(s[w.Start:w.End])
		if len(word) < longWord || d.common[word] {
			continue
		}
		hash := fnv.New32a()
		_, _ = hash.Write([]byte(ending + word)) // A hash never fails.
		if hash.Sum32()%respeltOneIn == 0 {
			respelt.WriteString(s[end:w.End])
			respelt.WriteString(ending)
			end = w.End
		}
	}
	return respelt.String() + s[end:]
}

func (d dialect) record(source model.Record) model.Record {
	r := model.Record{Title: d.respell(source.Title), Year: source.Year, Language: source.Language}
	for _, author := range source.Authors {
		surname, _, _ := strings.Cut(author, ",")
		r.AddAuthor(surname + d.ending() + author[len(surname):])
	}
	for _, heading := range source.Headings {
		r.AddHeading(model.ParseHeading(d.respell(heading.String()), heading.Thesaurus))
	}
	return r
}
