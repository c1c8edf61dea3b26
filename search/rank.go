package search

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/query"
)

const (
	// rereadBooks is how many of the best books are scored again page by page.
	rereadBooks = 100
	// burstPower is how much a term weighs more for being repeated where it is used.
	burstPower = 0.6
	// recordBonus is added for a book whose title and authors hold the whole query.
	recordBonus = 0.6
	// plenty is the number of books with all the words from which on the books with
	// only some of them have to earn their place, as related books do.
	plenty = 20
	// At most maxRelated related books are listed, each with at least leastRelated
	// of the best score.
	maxRelated, leastRelated = 50, 0.15
)

// ranking is the work on one query.
type ranking struct {
	*Searcher
	query query.Query
	// exact says that the reader has turned the expansion off.
	exact bool
	// wanted are the query's distinct terms that are not excluded.
	wanted []*term
	// standings and scores are by [collection.Book.Index].
	standings []standing
	scores    scores
	// bestPages holds the best page of each book that was reread.
	bestPages map[*collection.Book]int

	expansion query.Expansion
	topics    []weightedTopic
	feedback  []*term
}

// standing is how a book meets a query's terms.
type standing struct {
	// terms counts the wanted terms that it has, and named those in its title or authors.
	terms, named int
	// barred says that it lacks a required term or has an excluded one.
	barred bool
	// related says that it has a word of the expansion.
	related    bool
	exactTitle bool
}

func (s *Searcher) rank(ctx context.Context, q query.Query, request query.Request) (*ranking, error) {
	r := &ranking{Searcher: s, query: q, exact: request.Exact, standings: make([]standing, len(s.snapshot.Books))}
	terms, err := s.weigh(ctx, q.Significant(s.language))
	if err != nil {
		return nil, err
	}
	r.stand(terms)
	text := s.bm25(r.wanted)
	if err := r.reread(ctx, r.bar(text)); err != nil {
		return nil, err
	}
	r.scores = make(scores, len(text))
	r.scores.add(1, text)
	if !r.exact && s.lexicon != nil && slices.ContainsFunc(q, query.Term.Loose) {
		if err := r.expand(ctx, request.Dropped); err != nil {
			return nil, err
		}
	}
	r.favourRecords()
	return r, nil
}

// weigh looks up a query's distinct terms. A word that is repeated on the pages that
// have it tells more of their subject than one as rare that is not.
func (s *Searcher) weigh(ctx context.Context, q query.Query) ([]*term, error) {
	repeats := make(map[string]float64)
	distinct := q.Where(func(t query.Term) bool {
		repeats[identity(t)]++
		return repeats[identity(t)] == 1
	})
	terms, err := s.look(ctx, distinct)
	for _, t := range terms {
		t.weight = repeats[identity(t.Term)] * t.rarity * math.Pow(t.burst, burstPower)
	}
	return terms, err
}

func identity(t query.Term) string {
	return fmt.Sprint(t.Words, len(t.Fields), t.Fields[0], t.Quoted, t.Excluded)
}

// stand works out every book's standing.
func (r *ranking) stand(terms []*term) {
	required, met := 0, make([]int, len(r.standings))
	for _, t := range terms {
		if !t.Excluded {
			r.wanted = append(r.wanted, t)
		}
		if t.Required() {
			required++
		}
		for _, m := range t.matches {
			standing := &r.standings[m.book]
			standing.barred = standing.barred || t.Excluded
			standing.terms++
			if t.Required() {
				met[m.book]++
			}
			if m.counts[query.Title]+m.counts[query.Author] > 0 {
				standing.named++
			}
		}
	}
	for i := range r.standings {
		r.standings[i].barred = r.standings[i].barred || met[i] < required
	}
}

// bar takes the scores of barred books away, in place.
func (r *ranking) bar(s scores) scores {
	for i := range s {
		if r.standings[i].barred {
			s[i] = 0
		}
	}
	return s
}

// top returns the books with the best scores above zero, best first.
func (s *Searcher) top(scores scores, limit int) []*collection.Book {
	var books []*collection.Book
	for i, score := range scores {
		if score > 0 {
			books = append(books, s.snapshot.Books[i])
		}
	}
	slices.SortFunc(books, func(a, b *collection.Book) int {
		return cmp.Or(cmp.Compare(scores[b.Index], scores[a.Index]), a.Index-b.Index)
	})
	return first(books, limit)
}

// reread gives up to half of a long book's score to its best page, as far as that
// has all the terms, and rewards terms that stand together there. A book that is not
// reread has no such page.
func (r *ranking) reread(ctx context.Context, text scores) error {
	books := r.top(text, rereadBooks)
	pages, err := r.matchPages(ctx, r.wanted, books, nil)
	if err != nil {
		return err
	}
	pageShare := func(b *collection.Book) float64 { return 0.5 - 0.5/float64(max(b.Pages, 1)) }
	for i, b := range r.snapshot.Books {
		text[i] *= 1 - pageShare(b)
	}
	r.bestPages = make(map[*collection.Book]int, len(books))
	for b, matching := range pages {
		best := slices.MinFunc(matching, byScore)
		r.bestPages[b] = best.number
		text[b.Index] += pageShare(b)*best.words*float64(best.terms)/float64(len(r.wanted)) + best.nearness
	}
	return nil
}

// isNamed reports whether a book's title and authors hold the whole query.
func (r *ranking) isNamed(s standing) bool { return s.named > 0 && s.named == len(r.wanted) }

// favourRecords lifts the books that the query seems to name, and puts any whose
// title it is first.
func (r *ranking) favourRecords() {
	best := r.scores.best()
	for i, standing := range r.standings {
		if r.isNamed(standing) {
			r.scores[i] += recordBonus * best
		}
	}
	best = r.scores.best()
	for _, b := range r.names().titled(r.query) {
		r.standings[b.Index].exactTitle = true
		r.scores[b.Index] += best
	}
}

func (r *ranking) reason(b *collection.Book) query.Reason {
	switch standing := r.standings[b.Index]; {
	case standing.barred:
		return query.NotFound
	case len(r.wanted) == 0:
		return query.Listed
	case standing.exactTitle && standing.terms > 0:
		return query.ExactTitle
	case standing.terms == len(r.wanted):
		return query.AllWords
	case standing.terms > 0:
		return query.SomeWords
	case r.via(b) != nil:
		return query.RelatedTopic
	case standing.related:
		return query.RelatedWords
	}
	return query.NotFound
}

// hits returns the books that were found, best first.
func (r *ranking) hits() []query.Hit {
	var hits []query.Hit
	exact := 0
	for i, b := range r.snapshot.Books {
		if reason := r.reason(b); reason != query.NotFound {
			hits = append(hits, query.Hit{Book: b, Score: r.scores[i], Reason: reason})
			if reason >= query.AllWords {
				exact++
			}
		}
	}
	slices.SortFunc(hits, byRelevance)
	related, least := 0, leastRelated*r.scores.best()
	return slices.DeleteFunc(hits, func(hit query.Hit) bool {
		switch {
		case hit.Reason >= query.AllWords, hit.Reason == query.Listed:
			return false
		case r.exact:
			return exact > 0
		case hit.Reason == query.SomeWords && exact < plenty:
			return false
		}
		related++
		return related > maxRelated || hit.Score < least
	})
}

func byRelevance(a, b query.Hit) int {
	return cmp.Or(cmp.Compare(b.Score, a.Score), a.Book.Index-b.Book.Index)
}

// unknown returns the wanted terms that no book has.
func (r *ranking) unknown() []string {
	var words []string
	for _, t := range r.wanted {
		if len(t.matches) == 0 {
			words = append(words, t.String())
		}
	}
	return words
}
