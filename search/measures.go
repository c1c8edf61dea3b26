package search

import (
	"math"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
)

// measures describes the collection as BM25 needs it.
type measures struct {
	// language is the one with the most books.
	language string
	// pages counts a book without a text as one page.
	pages float64
	// indexes gives each book's [collection.Book.Index], by which extents go.
	indexes map[model.BookID]int32
	extents []extent
}

// extent is the little that scoring needs of a book. A query's terms may have a hundred
// thousand matches, so it is kept apart from the book itself.
type extent struct {
	// pages is at least one, and miss is the log of the chance that a use falls elsewhere
	// than on a given page.
	pages, miss float64
	// text and title are BM25's divisors for the counts in those fields.
	text, title float64
	countsOnly  bool
}

func measure(s *collection.Snapshot) measures {
	m := measures{indexes: make(map[model.BookID]int32, len(s.Books)), extents: make([]extent, len(s.Books))}
	languages := make(map[string]int)
	var texts, words, pages, titles float64
	for i, b := range s.Books {
		if languages[b.Language]++; languages[b.Language] > languages[m.language] {
			m.language = b.Language
		}
		m.indexes[b.ID] = int32(i)
		m.pages += float64(max(b.Pages, 1))
		titles += float64(len(b.Title))
		if b.Words > 0 {
			texts, words, pages = texts+1, words+float64(b.Words), pages+float64(b.Pages)
		}
	}
	meanWords, meanPages, meanTitle := 1.0, 1.0, max(titles, 1)/float64(len(s.Books))
	if texts > 0 {
		meanWords, meanPages = words/texts, pages/texts
	}
	for i, b := range s.Books {
		own := float64(max(b.Pages, 1))
		m.extents[i] = extent{
			pages: own, miss: math.Log1p(-1 / own), countsOnly: b.CountsOnly,
			// The longer a library's books are, the more uses it takes to show that one is about a word.
			text:  (1 - lengthEffect + lengthEffect*float64(b.Words)/meanWords) * math.Sqrt(meanPages),
			title: 0.5 + 0.5*float64(len(b.Title))/meanTitle,
		}
	}
	return m
}
