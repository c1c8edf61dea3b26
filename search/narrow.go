package search

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/query"
)

const (
	// maxExamined is the most books that one search checks page by page.
	maxExamined = 200
	// A page is on a topic that has leastPageShare of its words, and leastPageWords.
	leastPageShare, leastPageWords = 0.1, 3
)

type test func(*collection.Book) bool

// narrowing is a request's limits, resolved in one snapshot.
type narrowing struct {
	applied []query.Applied
	tests   []test
	// with and without are the topics that are asked for and excluded.
	with, without []*collection.Topic
	// samePage says that they apply to pages.
	samePage bool
	sense    *collection.Topic
}

// byPage reports whether a book's pages decide if it passes.
func (n *narrowing) byPage() bool { return n.samePage || n.sense != nil }

func (s *Searcher) narrowing(request query.Request) *narrowing {
	n := new(narrowing)
	for _, f := range request.Filters {
		if t := s.topicOf(f); t != nil && f.Exclude {
			n.without = append(n.without, t)
		} else if t != nil {
			n.with = append(n.with, t)
		}
	}
	asksForWords := slices.ContainsFunc(query.Parse(request.Text), query.Term.InText)
	n.samePage = request.SamePage && (len(n.with) > 0 || len(n.without) > 0 && asksForWords)
	for _, f := range request.Filters {
		name, has := s.resolve(f)
		n.applied = append(n.applied, query.Applied{Filter: f, Name: name})
		if t := s.topicOf(f); t != nil && n.samePage {
			has = func(b *collection.Book) bool { return !f.Exclude && b.Holding(t) != nil }
		}
		n.tests = append(n.tests, func(b *collection.Book) bool { return has(b) != f.Exclude })
	}
	if request.From != 0 || request.To != 0 {
		n.tests = append(n.tests, published(cmp.Or(request.From, math.MinInt32), cmp.Or(request.To, math.MaxInt32)))
	}
	if n.sense = s.visible(request.Sense); n.sense != nil && asksForWords {
		n.tests = append(n.tests, func(b *collection.Book) bool { return b.Holding(n.sense) != nil })
	} else {
		n.sense = nil
	}
	return n
}

// visible returns a topic that readers may see, or nil.
func (s *Searcher) visible(id model.TopicID) *collection.Topic {
	if t := s.snapshot.Topic(id); t != nil && !t.Hidden {
		return t
	}
	return nil
}

func (s *Searcher) topicOf(f query.Filter) *collection.Topic {
	id, err := strconv.ParseInt(f.Value, 10, 32)
	if f.Facet != query.FacetTopic || err != nil {
		return nil
	}
	return s.visible(model.TopicID(id))
}

// resolve returns the name of a filter's value, and a test of whether a book has it.
// No book has a value that does not exist.
func (s *Searcher) resolve(f query.Filter) (string, test) {
	switch f.Facet {
	case query.FacetTopic:
		if t := s.topicOf(f); t != nil {
			return t.Name, func(b *collection.Book) bool { return b.Holding(t).Notable() }
		}
	case query.FacetSubject:
		if subject := s.snapshot.Subject(f.Value); subject != nil {
			return subject.String(), among(subject.Under)
		}
	case query.FacetAuthor:
		if author := s.snapshot.Author(f.Value); author != nil {
			return author.Name, among(author.Books)
		}
	case query.FacetDate:
		var p period
		if _, err := fmt.Sscanf(f.Value, "%d-%d", &p.from, &p.to); err == nil {
			return p.name(), published(p.from, p.to)
		}
	case query.FacetLanguage:
		return f.Value, func(b *collection.Book) bool { return b.Language == f.Value }
	}
	return "", among(nil)
}

// among tests for some books, which are in order of key.
func among(books []*collection.Book) test {
	return func(b *collection.Book) bool {
		_, found := slices.BinarySearchFunc(books, b, func(a, b *collection.Book) int { return a.Index - b.Index })
		return found
	}
}

func published(from, to int) test {
	return func(b *collection.Book) bool { return b.Year != 0 && from <= b.Year && b.Year <= to }
}

// narrow returns the hits that pass, best first. If it could not check them all page
// by page, it also returns how many it did.
func (r *ranking) narrow(ctx context.Context, n *narrowing) (hits []query.Hit, examined int, err error) {
	hits = slices.DeleteFunc(r.hits(), func(hit query.Hit) bool {
		return slices.ContainsFunc(n.tests, func(passes test) bool { return !passes(hit.Book) })
	})
	if len(r.wanted) == 0 {
		for i := range hits {
			hits[i].Score = n.topicScore(hits[i].Book)
		}
		slices.SortFunc(hits, byRelevance)
	}
	if !n.byPage() {
		return hits, 0, nil
	}
	if len(hits) > maxExamined {
		hits, examined = hits[:maxExamined], maxExamined
	}
	pages, err := r.passingPages(ctx, booksOf(hits), n)
	hits = slices.DeleteFunc(hits, func(hit query.Hit) bool { return len(pages[hit.Book]) == 0 })
	for i, hit := range hits {
		hits[i].Score = 0
		for _, p := range pages[hit.Book] {
			hits[i].Score += p.score() * p.score()
		}
	}
	slices.SortFunc(hits, byRelevance)
	return hits, examined, err
}

// topicScore ranks a book when there are topics but no words.
func (n *narrowing) topicScore(b *collection.Book) float64 {
	score := 1.0
	for _, t := range n.with {
		score *= evidence(b.Holding(t))
	}
	return score
}

func booksOf(hits []query.Hit) []*collection.Book {
	books := make([]*collection.Book, len(hits))
	for i, hit := range hits {
		books[i] = hit.Book
	}
	return books
}

// passingPages returns the pages of some books that have the query's words, in the
// sense asked for, and that pass the topic filters if those apply to pages.
func (r *ranking) passingPages(ctx context.Context, books []*collection.Book, n *narrowing) (map[*collection.Book][]page, error) {
	pages, err := r.matchPages(ctx, r.wanted, books, n.sense)
	if err != nil || !n.samePage {
		return pages, err
	}
	readings, err := r.store.Readings(ctx, r.snapshot.Model.ID, idsOf(books))
	if err != nil {
		return nil, err
	}
	asksForWords := slices.ContainsFunc(r.query, query.Term.InText)
	for i, b := range books {
		topics := first(readings[i].Pages, b.Pages)
		if !asksForWords {
			for number := range topics {
				pages[b] = append(pages[b], page{number: number + 1, words: n.meeting(topics[number])})
			}
		}
		pages[b] = slices.DeleteFunc(pages[b], func(p page) bool { return p.number > len(topics) || n.meeting(topics[p.number-1]) == 0 })
	}
	return pages, nil
}

// meeting returns the words of the weakest wanted topic on a page, or zero if the
// page is not on every wanted topic or has any of an excluded one.
func (n *narrowing) meeting(topics []model.PageTopic) float64 {
	part := func(t *collection.Topic) (share float32, words float64) {
		for _, p := range topics {
			if t.Includes(p.Topic) {
				share, words = share+p.Share, words+float64(p.Tokens)
			}
		}
		return share, words
	}
	if slices.ContainsFunc(n.without, func(t *collection.Topic) bool { _, words := part(t); return words > 0 }) {
		return 0
	}
	weakest := float64(math.MaxUint16)
	for _, t := range n.with {
		share, words := part(t)
		if share < leastPageShare || words < leastPageWords {
			return 0
		}
		weakest = min(weakest, words)
	}
	return weakest
}
