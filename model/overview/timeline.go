package overview

import (
	"slices"

	"github.com/polyshelf/polyshelf/model/collection"
)

const (
	maxPeriods = 20
	// One book in this many may be older than the chart's scale, so that a single
	// ancient text does not squeeze the rest into one column.
	outliers = 50
)

// Period is a span of years, with the number of books published in it.
type Period struct{ First, Last, Books int }

// Timeline divides the dated books into periods of equal length, of which the
// first may reach further back.
type Timeline struct {
	// First and Last are the years of the oldest and newest books, or zero.
	First, Last int
	// Periods is empty unless at least a quarter of the books are dated, in more
	// than two periods.
	Periods []Period
}

func newTimeline(books []*collection.Book) Timeline {
	var years []int
	for _, b := range books {
		if b.Year > 0 {
			years = append(years, b.Year)
		}
	}
	if len(years) == 0 {
		return Timeline{}
	}
	slices.Sort(years)
	t := Timeline{First: years[0], Last: years[len(years)-1]}
	periods := divide(years[len(years)/outliers], t.Last)
	if len(periods) <= 2 || 4*len(years) < len(books) {
		return t
	}
	periods[0].First = min(periods[0].First, t.First)
	t.Periods = periods
	for _, year := range years {
		t.Periods[t.period(year)].Books++
	}
	return t
}

// divide covers the years with the shortest round periods that are few enough.
func divide(first, last int) []Period {
	var length int
	for _, length = range []int{1, 2, 5, 10, 20, 50, 100, 1000} {
		if last/length-first/length < maxPeriods {
			break
		}
	}
	var periods []Period
	for year := first / length * length; year <= last; year += length {
		periods = append(periods, Period{First: year, Last: year + length - 1})
	}
	return periods
}

func (t Timeline) period(year int) int {
	return slices.IndexFunc(t.Periods, func(p Period) bool { return year <= p.Last })
}

// Profile returns a topic's mean share of the books of each period, which does
// not depend on how many books the library has from that time.
func (t Timeline) Profile(topic *collection.Topic) []float64 {
	if len(t.Periods) == 0 {
		return nil
	}
	shares := make([]float64, len(t.Periods))
	for _, h := range topic.Notable {
		if h.Book.Year > 0 {
			i := t.period(h.Book.Year)
			shares[i] += float64(h.Share) / float64(t.Periods[i].Books)
		}
	}
	return shares
}

// Centre returns the mean year of a topic's dated books, weighted by its share of
// each, or zero if it has none.
func Centre(topic *collection.Topic) int {
	var years, weight float64
	for _, h := range topic.Notable {
		if h.Book.Year > 0 {
			years += float64(h.Share) * float64(h.Book.Year)
			weight += float64(h.Share)
		}
	}
	if weight == 0 {
		return 0
	}
	return int(years/weight + 0.5)
}
