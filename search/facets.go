package search

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/query"
)

const (
	// maxFacetValues is how many values of a facet are offered.
	maxFacetValues = 30
	// maxPeriods is how many periods the dates are divided into.
	maxPeriods = 8
)

// counter counts the works that have each value of a facet. Values are offered by
// their weight, which favours those of the best hits.
type counter[K comparable] struct {
	places  map[K]int
	tallies []tally[K]
}

type tally[K comparable] struct {
	key    K
	works  int
	weight float64
	last   *collection.Book
}

func (c *counter[K]) add(key K, b *collection.Book, weight float64) {
	at, ok := c.places[key]
	if !ok {
		if c.places == nil {
			c.places = make(map[K]int)
		}
		at, c.places[key], c.tallies = len(c.tallies), len(c.tallies), append(c.tallies, tally[K]{key: key})
	}
	if t := &c.tallies[at]; t.last != b {
		t.works, t.weight, t.last = t.works+1, t.weight+weight, b
	}
}

func (c *counter[K]) values(describe func(K) (value, name string)) []query.FacetValue {
	weights := make(model.Vector, len(c.tallies))
	for i, t := range c.tallies {
		weights[i] = model.Entry{Index: int32(i), Value: float32(t.weight)}
	}
	var values []query.FacetValue
	for _, e := range weights.Ranked(maxFacetValues) {
		t := c.tallies[e.Index]
		value, name := describe(t.key)
		values = append(values, query.FacetValue{Value: value, Name: name, Count: t.works})
	}
	return values
}

// facets returns the values that would narrow some hits, which are best first.
func (s *Searcher) facets(hits []query.Hit, request query.Request) []query.FacetValues {
	var (
		subjects  counter[*collection.Subject]
		authors   counter[*collection.Author]
		dates     counter[period]
		languages counter[string]
	)
	years := periodLength(hits)
	for _, hit := range hits {
		b, weight := hit.Book, hit.Score*hit.Score
		for _, subject := range b.Subjects {
			subjects.add(subject.Main(), b, weight)
		}
		for _, author := range b.People {
			authors.add(author, b, 1)
		}
		if b.Year != 0 {
			dates.add(periodOf(b.Year, years), b, 0)
		}
		if b.Language != "" {
			languages.add(b.Language, b, 1)
		}
	}
	slices.SortFunc(dates.tallies, func(a, b tally[period]) int { return a.key.from - b.key.from })
	values := map[query.Facet][]query.FacetValue{
		query.FacetTopic:    s.countTopics(hits).values(func(t *collection.Topic) (string, string) { return strconv.Itoa(int(t.ID)), t.Name }),
		query.FacetSubject:  subjects.values(func(s *collection.Subject) (string, string) { return s.ID, s.String() }),
		query.FacetAuthor:   authors.values(func(a *collection.Author) (string, string) { return a.ID, a.Name }),
		query.FacetDate:     dates.values(func(p period) (string, string) { return fmt.Sprintf("%d-%d", p.from, p.to), p.name() }),
		query.FacetLanguage: languages.values(func(tag string) (string, string) { return tag, tag }),
	}
	var offered []query.FacetValues
	for _, facet := range query.Facets {
		narrowing := slices.DeleteFunc(values[facet], func(v query.FacetValue) bool {
			return v.Count == len(hits) && (facet != query.FacetTopic || slices.Contains(request.Filters, query.Filter{Facet: facet, Value: v.Value}))
		})
		if len(narrowing) > 0 {
			offered = append(offered, query.FacetValues{Facet: facet, Values: narrowing})
		}
	}
	return offered
}

// countTopics counts in arrays, since every hit has dozens of topics.
func (s *Searcher) countTopics(hits []query.Hit) *counter[*collection.Topic] {
	tallies, shares := make([]tally[*collection.Topic], len(s.snapshot.Topics)), s.shares()
	for _, hit := range hits {
		for _, e := range shares[hit.Book.Index] {
			t := &tallies[e.Index]
			t.works, t.weight = t.works+1, t.weight+hit.Score*hit.Score*float64(e.Value)
		}
	}
	for i, topic := range s.snapshot.Topics {
		tallies[i].key = topic
	}
	return &counter[*collection.Topic]{tallies: slices.DeleteFunc(tallies, func(t tally[*collection.Topic]) bool { return t.works == 0 })}
}

// notableShares returns each book's shares of the visible topics that it is listed under.
// Books and topics go by their indexes.
func notableShares(s *collection.Snapshot) []model.Vector {
	shares := make([]model.Vector, len(s.Books))
	for _, t := range s.Topics {
		if t.Hidden {
			continue
		}
		for _, h := range t.Notable {
			shares[h.Book.Index] = append(shares[h.Book.Index], model.Entry{Index: int32(t.Index), Value: h.Share})
		}
	}
	return shares
}

// period is a range of years, with both its ends.
type period struct{ from, to int }

func (p period) name() string {
	if p.from == p.to {
		return strconv.Itoa(p.from)
	}
	return fmt.Sprintf("%d–%d", p.from, p.to)
}

func periodOf(year, length int) period {
	from := year - (year%length+length)%length
	return period{from, from + length - 1}
}

// periodLength returns the shortest round number of years that divides the dates of
// some hits into few enough periods.
func periodLength(hits []query.Hit) int {
	for _, length := range []int{1, 10, 25, 50} {
		periods := make(map[period]bool)
		for i := 0; i < len(hits) && len(periods) <= maxPeriods; i++ {
			if year := hits[i].Book.Year; year != 0 {
				periods[periodOf(year, length)] = true
			}
		}
		if len(periods) <= maxPeriods {
			return length
		}
	}
	return 100
}
