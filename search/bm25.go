package search

import (
	"context"
	"math"
	"slices"

	"github.com/polyshelf/polyshelf/model/collection"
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
var fieldWeights = [query.FieldCount]float64{query.Title: 4, query.Author: 4, query.Subject: 2, query.Description: 1}

// measures describes the collection as BM25 needs it.
type measures struct {
	// language is the one with the most books.
	language string
	// pages counts a book without a text as one page.
	pages float64
	// meanWords and meanPages are of the books that have a text.
	meanWords, meanPages float64
	// titleLengths holds, by [collection.Book.Index], each title's length over the mean.
	titleLengths []float64
}

func measure(s *collection.Snapshot) measures {
	m := measures{meanWords: 1, meanPages: 1, titleLengths: make([]float64, len(s.Books))}
	languages := make(map[string]int)
	var texts, words, pages, titles float64
	for _, b := range s.Books {
		if languages[b.Language]++; languages[b.Language] > languages[m.language] {
			m.language = b.Language
		}
		m.pages += float64(max(b.Pages, 1))
		titles += float64(len(b.Title))
		if b.Words > 0 {
			texts, words, pages = texts+1, words+float64(b.Words), pages+float64(b.Pages)
		}
	}
	if texts > 0 {
		m.meanWords, m.meanPages = words/texts, pages/texts
	}
	for i, b := range s.Books {
		m.titleLengths[i] = float64(len(b.Title)*len(s.Books)) / max(titles, 1)
	}
	return m
}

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
	book   *collection.Book
	counts [query.FieldCount]int32
}

// look finds the books that have each term. It leaves the weights to the caller.
func (s *Searcher) look(ctx context.Context, q query.Query) ([]*term, error) {
	found, err := s.index.Find(ctx, index.Lookup{Terms: q})
	if err != nil {
		return nil, err
	}
	terms := make([]*term, len(q))
	for i, postings := range found {
		t := &term{Term: q[i], matches: make([]match, 0, len(postings))}
		for _, p := range postings {
			b := s.snapshot.BookByID(p.Book)
			if b != nil && !canHold(b, t.Term) {
				p.Counts[query.Text] = 0
			}
			if b != nil && slices.Max(p.Counts[:]) > 0 {
				t.matches = append(t.matches, match{b, p.Counts})
			}
		}
		s.assess(t)
		terms[i] = t
	}
	return terms, nil
}

// canHold is false for a phrase and a text whose words stand in no order.
func canHold(b *collection.Book, t query.Term) bool { return !b.CountsOnly || len(t.Words) == 1 }

// assess measures a term over pages, since nearly every long book has any common
// word. It takes a book's uses to fall on its pages at random.
func (m *measures) assess(t *term) {
	var uses, pages float64
	for _, match := range t.matches {
		n, length := float64(max(match.counts[query.Text], 1)), float64(max(match.book.Pages, 1))
		uses += n
		if n == 1 || length == 1 {
			pages++
		} else {
			pages += length * -math.Expm1(n*math.Log1p(-1/length))
		}
	}
	t.rarity = math.Log(1 + (m.pages-pages+0.5)/(pages+0.5))
	t.burst = (uses + 1) / (pages + 1)
}

func saturate(uses float64) float64 { return uses / (uses + saturation) }

// recordUses is what a term's presence in a book's record is worth, in uses on a page.
func (m *measures) recordUses(match match) float64 {
	var uses float64
	for field, n := range match.counts {
		weight := fieldWeights[field]
		if query.Field(field) == query.Title {
			weight /= 0.5 + 0.5*m.titleLengths[match.book.Index]
		}
		uses += weight * float64(n)
	}
	return uses
}

// lengthOf is BM25's divisor for a book's counts. The longer a library's books are,
// the more uses it takes to show that one is about a word.
func (m *measures) lengthOf(b *collection.Book) float64 {
	return (1 - lengthEffect + lengthEffect*float64(b.Words)/m.meanWords) * math.Sqrt(m.meanPages)
}

// scores holds a number for each book, by [collection.Book.Index].
type scores []float64

// bm25 scores every book as a whole.
func (s *Searcher) bm25(terms []*term) scores {
	total := make(scores, len(s.snapshot.Books))
	for _, t := range terms {
		for _, m := range t.matches {
			total[m.book.Index] += t.weight * saturate(float64(m.counts[query.Text])/s.lengthOf(m.book)+s.recordUses(m))
		}
	}
	return total
}

func (s scores) best() float64 {
	var best float64
	for _, score := range s {
		best = max(best, score)
	}
	return best
}

// add adds other scores, scaled so that the best of them adds weight.
func (s scores) add(weight float64, other scores) {
	if best := other.best(); best > 0 {
		for i, score := range other {
			s[i] += weight * score / best
		}
	}
}
