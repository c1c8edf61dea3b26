package audit

import (
	"fmt"
	"slices"
	"sync"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/affinity"
	"github.com/polyshelf/polyshelf/model/collection"
)

const (
	// describing is the share of a topic's catalogued books that must carry a heading
	// for it to describe the topic, and naming the share for it to stand for the topic.
	describing, naming = 0.3, 0.5
	// trace is the share of a book, in all of a heading's usual topics together,
	// below which its text does not bear the heading out.
	trace = affinity.MinShare / 2
	// A chapter is a passage with this strength, and of so many pages or a fifth of
	// a short book.
	chapterStrength = 0.3
	chapterPages    = 8
)

// Gaps lists the places where topics and catalogue part company, the weightiest first.
type Gaps struct {
	// Topics are coherent and in several books, and no heading describes them. Subject
	// and Match are the nearest, if any.
	Topics func() []Gap
	// Unsupported are Books that carry a Subject and show none of its Usual topics.
	Unsupported func() []Gap
	// Uncatalogued are Books without headings.
	Uncatalogued func() []Gap
	// Chapters are a Book's passages on a Topic that a Subject names, where the
	// record has no heading that goes with the topic.
	Chapters func() []Gap
}

// Gap is one case. Which fields it uses depends on the list that holds it.
type Gap struct {
	// ID lasts from one model to the next, and Description names the case in words.
	ID, Description string
	Book            *collection.Book
	Subject         *collection.Subject
	Topic           *collection.Topic
	Match           affinity.Counts
	Usual           []affinity.Match
}

// ByID returns the gaps of every kind.
func (g Gaps) ByID() map[string]Gap {
	found := make(map[string]Gap)
	for _, list := range []func() []Gap{g.Topics, g.Unsupported, g.Uncatalogued, g.Chapters} {
		for _, gap := range list() {
			found[gap.ID] = gap
		}
	}
	return found
}

func (a *Audit) gaps(forms bool) Gaps {
	headings := sync.OnceValue(func() [][]affinity.Match { return a.topicHeadings(forms) })
	return Gaps{
		Topics:       sync.OnceValue(func() []Gap { return a.undescribed(headings()) }),
		Unsupported:  sync.OnceValue(func() []Gap { return a.unsupported(forms) }),
		Uncatalogued: sync.OnceValue(a.uncatalogued),
		Chapters:     sync.OnceValue(func() []Gap { return a.chapters(headings()) }),
	}
}

// topicHeadings returns each visible topic's matches, full headings and main terms
// together, best first and by [collection.Topic.Index].
func (a *Audit) topicHeadings(forms bool) [][]affinity.Match {
	headings := make([][]affinity.Match, len(a.snapshot.Topics))
	for i, t := range a.snapshot.Topics {
		if !t.Hidden {
			matches := slices.DeleteFunc(append(a.Headings(t), a.MainTerms(t)...), func(m affinity.Match) bool {
				return !forms && m.Subject.IsForm()
			})
			headings[i] = descending(matches, func(m affinity.Match) float64 { return m.Score })
		}
	}
	return headings
}

func describes(m affinity.Match) bool { return carriedBy(describing, m) }

// names reports whether a heading can be proposed for pages on the topic.
func names(m affinity.Match) bool { return m.Both >= Thin && carriedBy(naming, m) }

func (a *Audit) undescribed(headings [][]affinity.Match) []Gap {
	var gaps []Gap
	for i, t := range a.snapshot.Topics {
		if t.Hidden || t.Learned.Quality.Coherence < Coherent || len(t.Edits.Headings) > 0 || slices.ContainsFunc(headings[i], describes) {
			continue
		}
		if catalogued, uncatalogued := Books(t); len(catalogued)+len(uncatalogued) < Thin {
			continue
		}
		gap := Gap{ID: fmt.Sprint("topic ", t.ID), Description: fmt.Sprintf("the lack of a heading for “%s”", t.Name), Topic: t}
		if len(headings[i]) > 0 {
			gap.Subject, gap.Match = headings[i][0].Subject, headings[i][0].Counts
		}
		gaps = append(gaps, gap)
	}
	return descending(gaps, func(g Gap) float64 { return float64(g.Topic.Learned.Quality.Coherence) * float64(g.Topic.Pages) })
}

// unsupported judges each heading of each book or, if no topics answer to the whole
// heading, its main term.
func (a *Audit) unsupported(forms bool) []Gap {
	mainTerms := make(map[*collection.Subject]Coverage)
	for _, c := range a.MainTermCoverage() {
		mainTerms[c.Subject] = c
	}
	var gaps []Gap
	for _, own := range a.HeadingCoverage() {
		c, main := own, mainTerms[own.Subject.Main()]
		if !own.answered() && main.Verdict == Covered {
			c = main
		}
		if !c.answered() || !forms && own.Subject.IsForm() {
			continue
		}
		// The topics of its subdivisions bear a heading out too.
		bearing := slices.Concat(c.Usual, a.Cover(own.Subject, affinity.WithSubdivisions).Usual)
		for _, b := range own.Books {
			if shareOf(b, bearing) < trace {
				gaps = append(gaps, Gap{
					ID:          "unsupported " + b.Key + " " + own.Subject.ID,
					Description: fmt.Sprintf("“%s” on “%s”", own.Subject, model.Tidy(b.Title)),
					Book:        b, Subject: own.Subject, Usual: c.Usual, Match: c.Usual[0].Counts,
				})
			}
		}
	}
	return descending(gaps, func(g Gap) float64 { return float64(g.Match.Both) / float64(Carriers(g.Match)) })
}

// shareOf returns the part of a book that the topics of some matches fill.
func shareOf(b *collection.Book, matches []affinity.Match) float32 {
	var share float32
	for _, h := range b.Holdings {
		if slices.ContainsFunc(matches, func(m affinity.Match) bool { return m.Topic == h.Topic }) {
			share += h.Share
		}
	}
	return share
}

func (a *Audit) uncatalogued() []Gap {
	var gaps []Gap
	for _, b := range a.snapshot.Books {
		if len(b.Subjects) == 0 {
			gaps = append(gaps, Gap{ID: "uncatalogued " + b.Key, Description: fmt.Sprintf("the lack of headings for “%s”", model.Tidy(b.Title)), Book: b})
		}
	}
	return descending(gaps, func(g Gap) int { return g.Book.Pages })
}

func (a *Audit) chapters(headings [][]affinity.Match) []Gap {
	var gaps []Gap
	for i, t := range a.snapshot.Topics {
		subjects := a.snapshot.Linked(t)
		if best := slices.IndexFunc(headings[i], names); best >= 0 {
			subjects = append(subjects, headings[i][best].Subject)
		}
		if t.Hidden || len(subjects) == 0 {
			continue
		}
		for _, m := range headings[i] {
			if Convincing(m.Counts) {
				subjects = append(subjects, m.Subject)
			}
		}
		for _, h := range t.Notable {
			if affinity.Counted(h.Book) && isChapter(h) && !carriesAny(h.Book, subjects) {
				gaps = append(gaps, Gap{
					ID:          fmt.Sprint("chapter ", h.Book.Key, " ", t.ID),
					Description: fmt.Sprintf("the pages on “%s” in “%s”", subjects[0], model.Tidy(h.Book.Title)),
					Book:        h.Book, Subject: subjects[0], Topic: t,
				})
			}
		}
	}
	return descending(gaps, func(g Gap) float32 {
		best := g.Book.Holding(g.Topic).Best
		return best.Strength * float32(best.Last-best.First+1)
	})
}

func isChapter(h *collection.Holding) bool {
	return h.Best.Strength >= chapterStrength && int(h.Best.Last-h.Best.First+1) >= min(chapterPages, max(2, h.Book.Pages/5))
}

// carriesAny reports whether a book has one of some headings, or a subdivision of one.
func carriesAny(b *collection.Book, subjects []*collection.Subject) bool {
	for _, carried := range b.Subjects {
		for ; carried != nil; carried = carried.Parent {
			if slices.Contains(subjects, carried) {
				return true
			}
		}
	}
	return false
}
