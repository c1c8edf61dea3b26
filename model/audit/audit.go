// Package audit holds a library's topics and its catalogue against each other, and
// finds what a librarian should look at in either.
package audit

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/polyshelf/polyshelf/model/affinity"
	"github.com/polyshelf/polyshelf/model/collection"
)

const (
	// Thin is the number of counted books below which a heading's scores are hints.
	Thin = 3
	// significant is the G statistic that chance exceeds one time in a thousand.
	significant = 10.83
)

// Audit answers for one snapshot. Each list is worked out when it is first asked for,
// and must not be modified. It is safe for concurrent use.
type Audit struct {
	*affinity.Table
	snapshot *collection.Snapshot

	// Diagnoses diagnoses every topic, those with the most pages first.
	Diagnoses func() []Diagnosis
	// MainTermCoverage and HeadingCoverage judge every main term and every full heading,
	// those with the most books first.
	MainTermCoverage, HeadingCoverage func() []Coverage
	// Gaps leaves form and genre headings aside, and GapsWithForms counts them.
	Gaps, GapsWithForms Gaps
}

// New prepares the audit of a snapshot.
func New(s *collection.Snapshot) *Audit {
	a := &Audit{Table: affinity.New(s), snapshot: s}
	a.Diagnoses = sync.OnceValue(a.diagnoses)
	a.MainTermCoverage = sync.OnceValue(func() []Coverage { return a.coverage(affinity.WithSubdivisions) })
	a.HeadingCoverage = sync.OnceValue(func() []Coverage { return a.coverage(affinity.Exact) })
	a.Gaps, a.GapsWithForms = a.gaps(false), a.gaps(true)
	return a
}

// Convincing reports whether a match is too strong to put down to chance.
func Convincing(c affinity.Counts) bool {
	return c.Positive() && c.Both >= 2 && 2*math.Ln2*float64(c.Total())*c.Information() >= significant
}

// carriedBy reports whether a match is convincing, and its heading is on at least
// some share of the topic's catalogued books.
func carriedBy(share float64, m affinity.Match) bool {
	return Convincing(m.Counts) && float64(m.Both) >= share*float64(m.Both+m.TopicOnly)
}

// Carriers counts the catalogued, analysed books that carry a match's heading.
func Carriers(c affinity.Counts) int { return c.Both + c.HeadingOnly }

// Books returns the books of which a topic is a subject, largest share first: those
// that have headings, and those that have none.
func Books(t *collection.Topic) (catalogued, uncatalogued []*collection.Book) {
	for _, h := range t.Notable {
		switch {
		case !affinity.Has(h):
		case affinity.Counted(h.Book):
			catalogued = append(catalogued, h.Book)
		default:
			uncatalogued = append(uncatalogued, h.Book)
		}
	}
	return catalogued, uncatalogued
}

// descending sorts a list by a figure, largest first, and keeps ties as they are.
func descending[T any, N cmp.Ordered](list []T, figure func(T) N) []T {
	slices.SortStableFunc(list, func(a, b T) int { return cmp.Compare(figure(b), figure(a)) })
	return list
}
