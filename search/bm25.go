package search

import (
	"context"
	"math"
	"slices"

	"github.com/polyshelf/polyshelf/model/query"
	"github.com/polyshelf/polyshelf/search/index"
)

// The parameters of BM25F (Robertson, Zaragoza and Taylor, 2004).
const (
	// saturation is k1 for one page.
	saturation = 1.6
	// lengthEffect is b: how far a long text's counts are discounted.
	lengthEffect = 0.6
)

// fieldWeights says how many uses on a page a word in each field is worth.
var fieldWeights = [query.FieldCount]float64{query.Text: 1, query.Title: 4, query.Author: 4, query.Subject: 2, query.Description: 1}

// term is a term of a query or its expansion, with the books that have it.
type term struct {
	query.Term
	// weight is the term's share in a score. It includes rarity.
	weight float64
	// rarity is its inverse page frequency, and burst its mean uses on a page that has it.
	rarity, burst float64
	matches       []match
}

// match is a book that has a term.
type match struct {
	book   int32 // Its [collection.Book.Index].
	counts [query.FieldCount]int32
}

// termsAtOnce bounds the postings in memory, which are several times the size of matches.
const termsAtOnce = 32

// look finds the books that have each term. It leaves the weights to the caller.
func (s *Searcher) look(ctx context.Context, q query.Query) ([]*term, error) {
	var terms []*term
	for some := range slices.Chunk(q, termsAtOnce) {
		found, err := s.index.Find(ctx, index.Lookup{Terms: some})
		if err != nil {
			return nil, err
		}
		for i, postings := range found {
			terms = append(terms, s.newTerm(some[i], postings))
		}
	}
	return terms, nil
}

func (m *measures) newTerm(asked query.Term, postings []index.Posting) *term {
	t := &term{Term: asked, matches: make([]match, 0, len(postings))}
	for _, p := range postings {
		book, known := m.indexes[p.Book]
		if known && !m.canHold(book, asked) {
			p.Counts[query.Text] = 0
		}
		if known && slices.Max(p.Counts[:]) > 0 {
			t.matches = append(t.matches, match{book, p.Counts})
		}
	}
	m.assess(t)
	return t
}

// canHold is false for a phrase and a text whose words stand in no order.
func (m *measures) canHold(book int32, t query.Term) bool {
	return len(t.Words) == 1 || !m.extents[book].countsOnly
}

// assess measures a term over pages, since nearly every long book has any common
// word. It takes a book's uses to fall on its pages at random.
func (m *measures) assess(t *term) {
	var uses, pages float64
	for _, match := range t.matches {
		n, book := float64(max(match.counts[query.Text], 1)), &m.extents[match.book]
		uses += n
		if n == 1 || book.pages == 1 {
			pages++
		} else {
			pages += book.pages * -math.Expm1(n*book.miss)
		}
	}
	t.rarity = math.Log(1 + (m.pages-pages+0.5)/(pages+0.5))
	t.burst = (uses + 1) / (pages + 1)
}

func saturate(uses float64) float64 { return uses / (uses + saturation) }

// uses is what a term's presence in a book's text and record is worth, in uses on a page.
func (m *measures) uses(match match) float64 {
	var uses float64
	for field, n := range match.counts {
		weight := fieldWeights[field]
		switch book := &m.extents[match.book]; {
		case n == 0:
		case query.Field(field) == query.Text:
			weight /= book.text
		case query.Field(field) == query.Title:
			weight /= book.title
		}
		uses += weight * float64(n)
	}
	return uses
}

// bm25 scores every book as a whole.
func (s *Searcher) bm25(terms []*term) scores {
	total := make(scores, len(s.snapshot.Books))
	for _, t := range terms {
		for _, m := range t.matches {
			total[m.book] += t.weight * saturate(s.uses(m))
		}
	}
	return total
}
