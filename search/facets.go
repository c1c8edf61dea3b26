package search

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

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
	slices.SortStableFunc(c.tallies, func(a, b tally[K]) int { return cmp.Compare(b.weight, a.weight) })
	var values []query.FacetValue
	for _, t := range first(c.tallies, maxFacetValues) {
		value, name := describe(t.key)
		values = append(values, query.FacetValue{Value: value, Name: name, Count: t.works})
	}
	return values
}

// facets returns the values that would narrow some hits, which are best first.
func facets(hits []query.Hit, request query.Request) []query.FacetValues {
	var (
		topics    counter[*collection.Topic]
		subjects  counter[*collection.Subject]
		authors   counter[*collection.Author]
		dates     counter[period]
		languages counter[string]
	)
	years := periodLength(hits)
	for _, hit := range hits {
		b, weight := hit.Book, hit.Score*hit.Score
		for i := range b.Holdings {
			if h := &b.Holdings[i]; h.Notable() && !h.Topic.Hidden {
				topics.add(h.Topic, b, weight*float64(h.Share))
			}
		}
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
		query.FacetTopic:    topics.values(func(t *collection.Topic) (string, string) { return strconv.Itoa(int(t.ID)), t.Name }),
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

// sort puts hits that are best first into another order. Books that lack the value
// come last.
func (s *Searcher) sort(hits []query.Hit, order query.Sort) {
	titles := s.names().titles
	author := func(b *collection.Book) string {
		if len(b.People) == 0 {
			return ""
		}
		return b.People[0].ID
	}
	compare := map[query.Sort]func(a, b *collection.Book) int{
		query.ByTitle:  func(a, b *collection.Book) int { return emptyLast(titles[a.Index], titles[b.Index]) },
		query.ByAuthor: func(a, b *collection.Book) int { return emptyLast(author(a), author(b)) },
		query.ByOldest: func(a, b *collection.Book) int { return emptyLast(a.Year, b.Year) },
		query.ByNewest: func(a, b *collection.Book) int { return emptyLast(-a.Year, -b.Year) },
	}[order]
	if compare != nil {
		slices.SortStableFunc(hits, func(a, b query.Hit) int { return compare(a.Book, b.Book) })
	}
}

func emptyLast[T cmp.Ordered](a, b T) int {
	var empty T
	switch {
	case a == b:
		return 0
	case a == empty:
		return 1
	case b == empty:
		return -1
	}
	return cmp.Compare(a, b)
}
