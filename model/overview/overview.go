// Package overview works out what readers see of the collection as a whole: its
// size, a varied choice of its topics, its course over time and its indexes.
package overview

import (
	"math"
	"slices"

	"github.com/polyshelf/polyshelf/model/collection"
)

// featured is how many topics introduce the library.
const featured = 24

// Overview sums up one snapshot.
type Overview struct {
	Pages int
	// Topics are those that readers see, and Hidden counts the others.
	Topics []*collection.Topic
	Hidden int
	// Featured are a few topics that show the library's range, best first.
	Featured []*collection.Topic
	Timeline Timeline
}

// New sums up a snapshot.
func New(s *collection.Snapshot) *Overview {
	o := &Overview{Timeline: newTimeline(s.Books)}
	for _, b := range s.Books {
		o.Pages += b.Pages
	}
	for _, t := range s.Topics {
		switch {
		case t.Hidden:
			o.Hidden++
		case len(t.Notable) > 0:
			o.Topics = append(o.Topics, t)
		}
	}
	o.Featured = chooseVaried(o.Topics)
	return o
}

// leastAppeal is the part of the best topic's appeal that any featured one must have.
const leastAppeal = 0.15

// What is left of a topic's appeal once a topic like it has been chosen.
const (
	afterRelated  = 0.6
	afterSameBook = 0.6
	afterGroup    = 0.75
)

// chooseVaried takes the most appealing topic again and again, each time marking
// down those that resemble it.
func chooseVaried(topics []*collection.Topic) []*collection.Topic {
	appeal := make([]float64, len(topics))
	var greatest float64
	for i, t := range topics {
		appeal[i] = appealOf(t)
		greatest = max(greatest, appeal[i])
	}
	worthy := 0
	for i := range appeal {
		if appeal[i] < leastAppeal*greatest {
			appeal[i] = math.Inf(-1)
		} else {
			worthy++
		}
	}
	var chosen []*collection.Topic
	for range min(featured, worthy) {
		best := slices.Index(appeal, slices.Max(appeal))
		pick := topics[best]
		chosen, appeal[best] = append(chosen, pick), math.Inf(-1)
		for i, t := range topics {
			if slices.Contains(pick.Related, t) {
				appeal[i] *= afterRelated
			}
			if t.Notable[0].Book == pick.Notable[0].Book {
				appeal[i] *= afterSameBook
			}
			if slices.ContainsFunc(t.Groups, func(g *collection.Group) bool { return slices.Contains(pick.Groups, g) }) {
				appeal[i] *= afterGroup
			}
		}
	}
	return chosen
}

// appealOf favours a coherent topic with words of its own, to which several authors
// give much of a book. Size alone would favour everyday language. Words that no other
// topic uses at all are seldom a subject, but an old spelling or a list of names.
func appealOf(t *collection.Topic) float64 {
	const muchOfABook, coherentEnough = 0.05, 0.4
	creators := make(map[string]bool)
	for _, h := range t.Notable {
		if h.Share >= muchOfABook {
			creators[h.Book.Creator()] = true
		}
	}
	coherence := min(max(float64(t.Learned.Quality.Coherence), 0), coherentEnough)
	exclusivity := float64(t.Learned.Quality.Exclusivity)
	return math.Log(1.2+float64(len(creators))) * (0.1 + coherence) * (0.1 + min(exclusivity, 1-exclusivity))
}
