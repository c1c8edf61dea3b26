package search

import (
	"cmp"
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/query"
	"github.com/polyshelf/polyshelf/search/index"
)

const (
	// maxSenses is how many senses of a word are listed.
	maxSenses = 20
	// readAtOnce is how many books one request reads the topics of at a time.
	readAtOnce = 3
)

// placeTopics holds, for each of a book's [places], the topic that the model gave the word there.
type placeTopics [][]model.TopicID

// topicsAt looks up the topics of some books' places. Each book's take a query and some
// unpacking, so several are read at once.
func (s *Searcher) topicsAt(ctx context.Context, located map[*collection.Book]places) (map[*collection.Book]placeTopics, error) {
	all := make(map[*collection.Book]placeTopics, len(located))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(readAtOnce)
	for b, at := range located {
		topics := make(placeTopics, len(at))
		all[b] = topics
		group.Go(func() error {
			assignments, err := s.store.Assignments(ctx, s.snapshot.Model.ID, b.ID)
			if err != nil {
				return err
			}
			for term := range at {
				for _, p := range at[term] {
					topics[term] = append(topics[term], assignments.At(int(p.Page), int(p.Word)))
				}
			}
			return nil
		})
	}
	return all, group.Wait()
}

// keepSense removes from some books' places those that are not in a topic.
func (s *Searcher) keepSense(ctx context.Context, located map[*collection.Book]places, sense *collection.Topic) error {
	all, err := s.topicsAt(ctx, located)
	if err != nil {
		return err
	}
	for b, at := range located {
		for term, topics := range all[b] {
			kept := at[term][:0]
			for i, topic := range topics {
				if sense.Includes(topic) {
					kept = append(kept, at[term][i])
				}
			}
			at[term] = kept
		}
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
	topics, err := s.topicsAt(ctx, located)
	if err != nil {
		return nil, err
	}
	counts := senseCounts{byTopic: make(map[*collection.Topic]*senseCount)}
	for _, b := range books[:result.Examined] {
		s.countSenses(&counts, b, slices.Concat(located[b]...), slices.Concat(topics[b]...))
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

func (s *Searcher) countSenses(counts *senseCounts, b *collection.Book, at []index.Place, topics []model.TopicID) {
	type pageSense struct {
		page  int32
		topic *collection.Topic
	}
	onPage := make(map[pageSense]float32)
	for i, p := range at {
		counts.uses++
		t := s.visible(topics[i])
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
}

func (c *senseCounts) commonest() []query.Sense {
	var senses []query.Sense
	for _, count := range c.byTopic {
		senses = append(senses, count.Sense)
	}
	slices.SortFunc(senses, func(a, b query.Sense) int { return cmp.Or(b.Uses-a.Uses, a.Topic.Index-b.Topic.Index) })
	return first(senses, maxSenses)
}
