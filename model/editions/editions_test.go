package editions_test

import (
	"runtime"
	"slices"
	"testing"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/editions"
	"github.com/polyshelf/polyshelf/model/modeltest"
	"github.com/polyshelf/polyshelf/model/text"
)

func fingerprints(pages []model.Page) []model.Fingerprint {
	return editions.Fingerprints(text.Tokenise(&model.Text{Pages: pages}))
}

func TestSharedTextIsToldFromASharedSubject(t *testing.T) {
	author := modeltest.NewAuthor(1)
	work := author.Chapter(0, 60)
	own := fingerprints(work)

	if overlap, found := editions.Compare(own, fingerprints(author.Misread(work, 0.08))); !found || !overlap.SameWork() {
		t.Errorf("a noisy rescan: %+v, %t", overlap, found)
	}
	overlap, found := editions.Compare(own, fingerprints(slices.Concat(author.Chapter(1, 100), work, author.Chapter(2, 50))))
	if !found || overlap.SameWork() || overlap.Share < 0.9 || overlap.OtherFirst < 101 || overlap.OtherFirst > 105 || overlap.OtherLast < 156 || overlap.OtherLast > 160 {
		t.Errorf("an anthology with the work on pages 101 to 160: %+v, %t", overlap, found)
	}
	for name, other := range map[string][]model.Page{
		"another book on the subject": author.Chapter(0, 60),
		"a book that quotes it":       slices.Concat(author.Chapter(1, 60), work[:6]),
		"an empty book":               nil,
	} {
		if overlap, found := editions.Compare(own, fingerprints(other)); found {
			t.Errorf("%s: %+v", name, overlap)
		}
	}
}

func TestAThirdOfAShortAnthologyIsNotTheSameWork(t *testing.T) {
	for seed := range uint64(20) {
		author := modeltest.NewAuthor(seed)
		part := author.Chapter(0, 10)
		overlap, found := editions.Compare(fingerprints(part), fingerprints(slices.Concat(part, author.Chapter(1, 20))))
		if !found || overlap.SameWork() {
			t.Errorf("seed %d: %+v, %t", seed, overlap, found)
		}
	}
}

func TestEachTextCountsOnce(t *testing.T) {
	author := modeltest.NewAuthor(2)
	first, second, rest := author.Chapter(0, 40), author.Chapter(1, 40), author.Chapter(2, 100)
	for name, c := range map[string]struct {
		texts    [][]model.Page
		verdicts map[model.BookPair]bool
		want     []bool
	}{
		"the longer edition stays":      {texts: [][]model.Page{first[:35], first, second}, want: []bool{true, false, false}},
		"a rejected match is none":      {texts: [][]model.Page{first[:35], first}, verdicts: map[model.BookPair]bool{model.PairOf(0, 1): false}, want: []bool{false, false}},
		"a confirmed match is one":      {texts: [][]model.Page{slices.Concat(first[:20], second[:19]), first}, verdicts: map[model.BookPair]bool{model.PairOf(0, 1): true}, want: []bool{true, false}},
		"so is one without shared text": {texts: [][]model.Page{first[:35], second}, verdicts: map[model.BookPair]bool{model.PairOf(0, 1): true}, want: []bool{true, false}},
		"half of it twice is not all of it": {
			texts: [][]model.Page{first, slices.Concat(first[:20], rest), slices.Concat(first[:20], author.Chapter(3, 100))}, want: []bool{false, false, false},
		},
		"parts outlast their collection":    {texts: [][]model.Page{first, second, rest[:40], slices.Concat(first, second, rest[:40])}, want: []bool{false, false, false, true}},
		"a collection with more of its own": {texts: [][]model.Page{first, slices.Concat(rest, first)}, want: []bool{true, false}},
	} {
		var books []model.Book
		var prints [][]model.Fingerprint
		for i, pages := range c.texts {
			books, prints = append(books, model.Book{ID: model.BookID(i), Words: len(pages)}), append(prints, fingerprints(pages))
		}
		if got := editions.Repeats(books, prints, editions.Candidates(prints), c.verdicts); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestCandidatesAreFoundInLittleMemoryThoughHashesCollide(t *testing.T) {
	const books, each = 2000, 100
	prints := make([][]model.Fingerprint, books)
	for b := range prints {
		for i := range each { // Book b shares its ith hash with one other: b^i for i from 16 up, and else b^1.
			other := b ^ 1
			if i >= 16 {
				other = b ^ i
			}
			prints[b] = append(prints[b], model.Fingerprint{Hash: uint32(i<<16 | min(b, other))})
		}
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	candidates := editions.Candidates(prints)
	runtime.ReadMemStats(&after)
	for b, found := range candidates {
		if !slices.Equal(found, []int32{int32(b ^ 1)}) {
			t.Fatalf("book %d has the candidates %v", b, found)
		}
	}
	if bytes := (after.TotalAlloc - before.TotalAlloc) / (books * each); bytes > 50 {
		t.Errorf("each fingerprint took %d bytes", bytes)
	}
}
