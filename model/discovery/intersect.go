package discovery

import (
	"math"
	"slices"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/nearest"
)

const (
	// In retrieval, an event's own state is entered this often for each time that General
	// Language is.
	ownWeight      = 0.4
	queryTerms     = 40
	retrievalDepth = 200
	retrieved      = 100
	neighbours     = 30
	// A neighbour is within this many standard deviations of the best.
	deviations = 5
	// With this many creators, an event's neighbours are by others. The books of one
	// creator share names and mannerisms, which are no topics.
	manyCreators = 10

	fewestShared = 2
	mostShared   = 5
)

// Group is an event with what it has in common with each of its neighbours.
type Group struct {
	Event         model.Vector
	Intersections []model.Vector
}

// Retriever finds the events that were likeliest to have produced another, each being
// a hidden Markov model of two states: its own terms and General Language (Miller, Leek
// and Schwartz, 1999). It is safe for concurrent use.
type Retriever struct {
	terms      *Terms
	events     []Passage
	index      *nearest.Index
	othersOnly bool
}

// NewRetriever indexes the events.
func NewRetriever(events []Passage, t *Terms, general []float32) *Retriever {
	evidence := make([]model.Vector, len(events))
	creators := make(map[int32]bool)
	for i, event := range events {
		creators[event.Creator] = true
		evidence[i] = distribution(event.Counts).Map(func(e model.Entry) float64 {
			return math.Log1p(ownWeight * float64(e.Value/general[e.Index]))
		})
	}
	return &Retriever{t, events, nearest.NewIndex(evidence, retrievalDepth), len(creators) >= manyCreators}
}

// Intersect intersects one of several equal shares of the events with their neighbours.
func (r *Retriever) Intersect(share, shares int) []Group {
	var groups []Group
	var sums model.Accumulator
	for i := share; i < len(r.events); i += shares {
		g := Group{Event: r.events[i].Counts}
		for _, n := range r.neighbours(i, &sums) {
			if shared := intersection(g.Event, r.events[n.Index].Counts); len(shared) >= fewestShared {
				g.Intersections = append(g.Intersections, r.terms.telling(shared, mostShared))
			}
		}
		groups = append(groups, g)
	}
	return groups
}

func (r *Retriever) neighbours(event int, sums *model.Accumulator) []model.Entry {
	found := r.index.Search(r.terms.telling(r.events[event].Counts, queryTerms), retrieved, sums)
	found = slices.DeleteFunc(found, func(e model.Entry) bool {
		return int(e.Index) == event || r.othersOnly && r.events[e.Index].Creator == r.events[event].Creator
	})
	if len(found) == 0 {
		return nil
	}
	mean, variance := model.Vector(found).Sum()/float64(len(found)), 0.0
	for _, e := range found {
		variance += math.Pow(float64(e.Value)-mean, 2) / float64(len(found))
	}
	least := found[0].Value - float32(deviations*math.Sqrt(variance))
	return slices.DeleteFunc(found[:min(neighbours, len(found))], func(e model.Entry) bool { return e.Value < least })
}

// intersection returns the lesser count of each term that both have.
func intersection(a, b model.Vector) model.Vector {
	var shared model.Vector
	for _, e := range a {
		if other := b.At(e.Index); other > 0 {
			shared = append(shared, model.Entry{Index: e.Index, Value: min(e.Value, other)})
		}
	}
	return shared
}
