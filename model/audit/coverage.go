package audit

import (
	"slices"

	"github.com/polyshelf/polyshelf/model/affinity"
	"github.com/polyshelf/polyshelf/model/collection"
)

const (
	// mostParts is the most topics over which a heading may be split.
	mostParts = 3
	// enough is the share of a heading's books that its topics must reach.
	enough = 2.0 / 3
	// particular is the share of a topic's books that must carry the heading. Among a
	// thousand topics, some widespread one is in a few of any heading's books by chance.
	particular = 0.1
)

// Verdict says how the topics answer to a heading.
type Verdict string

// The verdicts.
const (
	Covered Verdict = "covered" // One topic is in two thirds of its books.
	Split   Verdict = "split"   // It takes two or three.
	Missed  Verdict = "missed"
	TooThin Verdict = "too few books"
)

// Coverage is how far the visible topics that go convincingly with a heading reach
// its books.
type Coverage struct {
	Subject *collection.Subject
	// Books are its counted books.
	Books []*collection.Book
	// Parts are in order of the books that each adds.
	Parts []Part
	// Usual holds all those topics, best first.
	Usual   []affinity.Match
	Verdict Verdict
}

// Part is a topic with the number of a heading's books that it is the first to reach.
type Part struct {
	Topic *collection.Topic
	Books int
}

// Reached counts the books that any part reaches.
func (c Coverage) Reached() int {
	n := 0
	for _, part := range c.Parts {
		n += part.Books
	}
	return n
}

func (a *Audit) coverage(scope affinity.Scope) []Coverage {
	var all []Coverage
	for _, subject := range a.snapshot.Subjects {
		if scope == affinity.Exact && len(subject.Books) > 0 || scope == affinity.WithSubdivisions && subject.Parent == nil {
			all = append(all, a.Cover(subject, scope))
		}
	}
	return descending(all, func(c Coverage) int { return len(c.Books) })
}

// Cover works out one heading's coverage.
func (a *Audit) Cover(subject *collection.Subject, scope affinity.Scope) Coverage {
	c := Coverage{Subject: subject, Books: subject.Under, Verdict: TooThin}
	if scope == affinity.Exact {
		c.Books = subject.Books
	}
	c.Books = slices.DeleteFunc(slices.Clone(c.Books), func(b *collection.Book) bool { return !affinity.Counted(b) })
	if len(c.Books) < Thin {
		return c
	}
	c.Usual = slices.DeleteFunc(a.Topics(subject, scope), func(m affinity.Match) bool { return m.Topic.Hidden || !carriedBy(particular, m) })
	for left := slices.Clone(c.Books); len(c.Parts) < mostParts && !c.suffices(c.Reached()); {
		part := c.nextPart(left)
		if part.Books == 0 {
			break
		}
		c.Parts = append(c.Parts, part)
		left = slices.DeleteFunc(left, func(b *collection.Book) bool { return affinity.Has(b.Holding(part.Topic)) })
	}
	switch {
	case !c.suffices(c.Reached()):
		c.Verdict = Missed
	case len(c.Parts) == 1:
		c.Verdict = Covered
	default:
		c.Verdict = Split
	}
	return c
}

func (c Coverage) answered() bool { return c.Verdict == Covered || c.Verdict == Split }

func (c Coverage) suffices(books int) bool { return float64(books) >= enough*float64(len(c.Books)) }

// nextPart returns the best match that covers the heading alone or, if there is
// none, the one that reaches the most of the books that are left.
func (c Coverage) nextPart(left []*collection.Book) Part {
	var best Part
	for _, m := range c.Usual {
		part := Part{Topic: m.Topic}
		for _, b := range left {
			if affinity.Has(b.Holding(m.Topic)) {
				part.Books++
			}
		}
		if c.suffices(part.Books) {
			return part
		}
		if part.Books > best.Books {
			best = part
		}
	}
	return best
}

// WithoutForms returns a new list that leaves out form and genre headings.
func WithoutForms(all []Coverage) []Coverage {
	return slices.DeleteFunc(slices.Clone(all), func(c Coverage) bool { return c.Subject.IsForm() })
}

// ByVerdict divides coverages, and keeps their order.
func ByVerdict(all []Coverage) map[Verdict][]Coverage {
	divided := make(map[Verdict][]Coverage)
	for _, c := range all {
		divided[c.Verdict] = append(divided[c.Verdict], c)
	}
	return divided
}
