package search

import (
	"cmp"
	"context"
	"slices"

	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/query"
	"github.com/polyshelf/polyshelf/search/index"
)

// maxSenses is how many senses of a word are listed.
const maxSenses = 20

// keepSense removes from a book's places those that are not in a topic.
func (s *Searcher) keepSense(ctx context.Context, b *collection.Book, at places, sense *collection.Topic) error {
	topics, err := s.store.Assignments(ctx, s.snapshot.Model.ID, b.ID)
	if err != nil {
		return err
	}
	for i := range at {
		at[i] = slices.DeleteFunc(at[i], func(p index.Place) bool { return !sense.Includes(topics.At(int(p.Page), int(p.Word))) })
	}
	return nil
}

// Senses divides the uses of a query's words by the topic of each use.
func (s *Searcher) Senses(ctx context.Context, typed string) (*query.Senses, error) {
	result := new(query.Senses)
	q := query.Parse(typed)
	if s.snapshot.Model == nil || !slices.ContainsFunc(q, query.Term.InText) {
		return result, nil
	}
	r, err := s.rank(ctx, q, query.Request{Exact: true})
	if err != nil {
		return nil, err
	}
	books := booksOf(groupByWork(r.hits()))
	result.Books, result.Examined = len(books), min(len(books), maxExamined)
	located, err := s.locate(ctx, r.wanted, books[:result.Examined])
	if err != nil {
		return nil, err
	}
	counts := senseCounts{byTopic: make(map[*collection.Topic]*senseCount)}
	for _, b := range books {
		if at := located[b]; at != nil {
			if err := s.countSenses(ctx, &counts, b, at); err != nil {
				return nil, err
			}
		}
	}
	result.Uses, result.Senses = counts.uses, counts.commonest()
	var quotations []quotation
	for i := range result.Senses {
		if sense := &result.Senses[i]; sense.Book != nil {
			sense.Example.Words = typed
			quotations = append(quotations, quotation{sense.Book, &sense.Example, q})
		}
	}
	return result, s.quote(ctx, quotations)
}

type senseCounts struct {
	uses    int
	byTopic map[*collection.Topic]*senseCount
}

type senseCount struct {
	query.Sense
	lastBook *collection.Book
	// typical scores the example by its uses and by the topic's share of its book.
	typical float32
}

func (s *Searcher) countSenses(ctx context.Context, counts *senseCounts, b *collection.Book, at places) error {
	assignments, err := s.store.Assignments(ctx, s.snapshot.Model.ID, b.ID)
	if err != nil {
		return err
	}
	type pageSense struct {
		page  int32
		topic *collection.Topic
	}
	onPage := make(map[pageSense]float32)
	for _, p := range slices.Concat(at...) {
		counts.uses++
		t := s.visible(assignments.At(int(p.Page), int(p.Word)))
		if t == nil {
			continue
		}
		if counts.byTopic[t] == nil {
			counts.byTopic[t] = &senseCount{Sense: query.Sense{Topic: t}}
		}
		c, key := counts.byTopic[t], pageSense{p.Page, t}
		if c.Uses++; c.lastBook != b {
			c.Books, c.lastBook = c.Books+1, b
		}
		onPage[key]++
		if h := b.Holding(t); h != nil && !b.CountsOnly && onPage[key]*h.Share > c.typical {
			c.Book, c.Example.Page, c.typical = b, int(p.Page)+1, onPage[key]*h.Share
		}
	}
	return nil
}

func (c *senseCounts) commonest() []query.Sense {
	var senses []query.Sense
	for _, count := range c.byTopic {
		senses = append(senses, count.Sense)
	}
	slices.SortFunc(senses, func(a, b query.Sense) int { return cmp.Or(b.Uses-a.Uses, a.Topic.Index-b.Topic.Index) })
	return first(senses, maxSenses)
}
