package search

import (
	"context"
	"sync"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/query"
	"github.com/polyshelf/polyshelf/model/vocabulary"
	"github.com/polyshelf/polyshelf/search/index"
	"github.com/polyshelf/polyshelf/store"
)

// Searcher searches one snapshot of the library, and finds nothing that is not in
// it. It is safe for concurrent use.
type Searcher struct {
	store    *store.Store
	index    *index.Index
	snapshot *collection.Snapshot
	blocked  vocabulary.Set
	measures
	// These are worked out when first needed. The lexicon is nil without a model.
	lexicon    *lexicon
	names      func() *names
	neighbours func() [][]collection.Neighbour
	shares     func() []model.Vector
}

// Searcher returns the searcher of a snapshot. The lexicon is that of its model,
// or nil if it has none.
func (e *Engine) Searcher(snapshot *collection.Snapshot, words *model.Lexicon) *Searcher {
	e.making.Lock()
	defer e.making.Unlock()
	earlier, found := e.searchers.Get(words)
	if found && earlier.snapshot == snapshot {
		return earlier
	}
	s := &Searcher{store: e.store, index: e.index, snapshot: snapshot, blocked: plainBlocked(snapshot), measures: measure(snapshot)}
	s.names = sync.OnceValue(func() *names { return newNames(snapshot) })
	s.neighbours = sync.OnceValue(func() [][]collection.Neighbour { return neighboursOf(snapshot) })
	s.shares = sync.OnceValue(func() []model.Vector { return notableShares(snapshot) })
	if found && earlier.language == s.language {
		s.lexicon = earlier.lexicon
	} else if words != nil {
		s.lexicon = newLexicon(words, query.StemmerOf(s.language))
	}
	e.searchers.Add(words, s)
	return s
}

// Prepare works out now what the first search would otherwise wait for.
func (s *Searcher) Prepare() {
	if s.lexicon != nil {
		s.lexicon.byStem()
		s.lexicon.topics()
	}
	s.names()
	s.neighbours()
	s.shares()
}

// Search answers a request with one page of hits and all that surrounds them.
func (s *Searcher) Search(ctx context.Context, request query.Request) (*query.Results, error) {
	r, err := s.rank(ctx, query.Parse(request.Text), request)
	if err != nil {
		return nil, err
	}
	n := s.narrowing(request)
	hits, examined, err := r.narrow(ctx, n)
	if err != nil {
		return nil, err
	}
	hits = groupByWork(hits)
	results := &query.Results{
		Total: len(hits), Examined: examined, Applied: n.applied, Sense: n.sense, Facets: s.facets(hits, request),
		Expansion: r.expansion, Named: s.names().match(r.query.Significant(s.language).Words(), false), Unknown: r.unknown(),
	}
	for _, hit := range hits {
		if hit.Reason >= query.AllWords {
			results.Exact++
		}
		results.Dated = results.Dated || hit.Book.Year != 0
	}
	if results.Correction, err = r.correct(ctx, request.Text); err != nil {
		return nil, err
	}
	indexed, err := s.index.Count(ctx)
	if err != nil {
		return nil, err
	}
	results.Pending = max(0, len(s.snapshot.Books)-indexed)

	s.sort(hits, request.Sort)
	results.Page = max(1, min(request.Page, (len(hits)+query.PageSize-1)/query.PageSize))
	results.Hits = first(hits[(results.Page-1)*query.PageSize:], query.PageSize)
	return results, r.justify(ctx, results.Hits, n, request.Text)
}

// Rank returns the best works for a query, as [Searcher.Search] orders them by
// default, without their evidence.
func (s *Searcher) Rank(ctx context.Context, q query.Query, limit int) ([]query.Hit, error) {
	if len(q.Words()) == 0 {
		return nil, nil
	}
	r, err := s.rank(ctx, q, query.Request{})
	if err != nil {
		return nil, err
	}
	return first(groupByWork(r.hits()), limit), nil
}

// groupByWork lets the first hit of each work stand for its other editions.
func groupByWork(hits []query.Hit) []query.Hit {
	works := hits[:0]
	places := make(map[*collection.Book]int, len(hits))
	for _, hit := range hits {
		if at, seen := places[hit.Book.Work]; seen {
			works[at].Editions = append(works[at].Editions, hit.Book)
			continue
		}
		places[hit.Book.Work] = len(works)
		works = append(works, hit)
	}
	return works
}

func first[T any](list []T, n int) []T { return list[:min(n, len(list))] }

func idsOf(books []*collection.Book) []model.BookID {
	ids := make([]model.BookID, len(books))
	for i, b := range books {
		ids[i] = b.ID
	}
	return ids
}
