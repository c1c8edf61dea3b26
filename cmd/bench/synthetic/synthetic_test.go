package synthetic_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/polyshelf/polyshelf/cmd/bench/synthetic"
	"github.com/polyshelf/polyshelf/ingest"
	"github.com/polyshelf/polyshelf/ingest/sample"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/editions"
	"github.com/polyshelf/polyshelf/model/text"
)

func sampleBooks(t *testing.T) []synthetic.Book {
	t.Helper()
	var books []synthetic.Book
	for item, err := range ingest.WalkFS(t.Context(), sample.Files, "sample") {
		if err != nil {
			t.Fatal(err)
		}
		if item.Text != nil {
			book := synthetic.Book{Key: item.Key}
			for _, page := range item.Text.Pages {
				book.Pages = append(book.Pages, page.Body())
			}
			books = append(books, book)
		}
	}
	return books
}

func TestGenerationsShareNoTextAndAddWords(t *testing.T) {
	sources := sampleBooks(t)
	generator := synthetic.New(sources, 1)
	var prints [][]model.Fingerprint
	var sizes []int
	words := make(map[string]bool)
	for n := range 10 * len(sources) {
		book := generator.Book(n)
		if !slices.Equal(book.Pages, generator.Book(n).Pages) {
			t.Fatalf("%s differs from one call to the next", book.Key)
		}
		tokens := text.Tokenise(&model.Text{Pages: []model.Page{{Text: strings.Join(book.Pages, "\n")}}})
		for _, form := range tokens.Forms {
			words[form] = true
		}
		prints, sizes = append(prints, editions.Fingerprints(tokens)), append(sizes, len(words))
	}
	for b, suspects := range editions.Candidates(prints) {
		for _, s := range suspects {
			if overlap, shared := editions.Compare(prints[b], prints[s]); shared {
				t.Errorf("book %d shares text with %d: %+v", b, s, overlap)
			}
		}
	}
	if growth := float64(len(words)) / float64(sizes[len(sources)-1]); growth < 2.5 || growth > 5 {
		t.Errorf("ten times the books have %.1f times the words, want 2.5 to 5", growth)
	}
}
