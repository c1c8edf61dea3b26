package discovery

import (
	"math"
	"slices"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/cluster"
)

const (
	fewestEvents = 3
	// A library starts with one topic for so many events, up to a limit.
	eventsPerTopic = 3
	mostTopics     = 3000

	// Topics are merged at this similarity, or at a lower one if they have one name.
	mergeSimilarity    = 0.8
	namesakeSimilarity = 0.3
	mergeNeighbours    = 10

	// A topic is a combination if so many larger ones explain this share of what it does.
	combinedParts = 2
	combinedShare = 0.95
	// A topic is unfocused if its likeliest terms make up less than this share of it.
	focalTerms = 5
	leastFocus = 0.12
	// A term that is worn down to less than this leaves its topic.
	leastCount = 1e-4
)

// Reviser improves the list of topics between rounds.
type Reviser struct {
	General []float32
	// Events counts the library's events.
	Events int
	Detail model.Detail
}

// Revise drops the topics of too few events, merges near-duplicates, dissolves the
// unfocused and the combined, and draws the rest apart.
func (r Reviser) Revise(t Tally) []Topic {
	topics := t.Topics()
	if len(topics) == 0 {
		return nil
	}
	fewest := min(fewestEvents, topics[0].Events)
	topics = slices.DeleteFunc(topics[:min(len(topics), r.room())], func(t Topic) bool { return t.Events < fewest })
	return r.separate(r.dissolve(r.merge(topics)))
}

// room is the most topics that the library may have.
func (r Reviser) room() int {
	room := min(float64(r.Events)/eventsPerTopic, mostTopics)
	switch r.Detail {
	case model.DetailBroad:
		room /= 4
	case model.DetailFine:
		room *= 2
	}
	return int(math.Ceil(room))
}

// name returns the term that says most about a topic, as its name will.
func (r Reviser) name(t Topic) int32 {
	return distribution(t.Counts).Map(func(e model.Entry) float64 {
		return float64(e.Value) * math.Log(float64(e.Value/r.General[e.Index]))
	}).Ranked(1)[0].Index
}

func (r Reviser) merge(topics []Topic) []Topic {
	counts, names := make([]model.Vector, len(topics)), make([]int32, len(topics))
	for i, t := range topics {
		counts[i], names[i] = t.Counts, r.name(t)
	}
	space := cluster.NewSpace(counts)
	var links []cluster.Link
	var sums model.Accumulator
	for i := range topics {
		for _, link := range space.Neighbours(int32(i), mergeNeighbours, &sums) {
			if names[link.From] == names[link.To] {
				link.Similarity += mergeSimilarity - namesakeSimilarity
			}
			links = append(links, link)
		}
	}
	merged := make(Tally)
	for _, members := range cluster.Agglomerate(len(topics), links, mergeSimilarity) {
		for _, m := range members {
			merged.Add(Tally{members[0]: topics[m]})
		}
	}
	return merged.Topics()
}

// dissolve takes topics with the largest first, and keeps those that are focused and
// that the ones already kept do not account for.
func (r Reviser) dissolve(topics []Topic) []Topic {
	c := Classifier(topics, r.General)
	var kept []Topic
	var sums model.Accumulator
	isKept := make([]bool, len(topics))
	for i, t := range topics {
		mean := distribution(t.Counts)
		var parts []int32
		for _, e := range c.Shortlist(mean, mergeNeighbours, &sums) {
			if isKept[e.Index] && len(parts) < combinedParts {
				parts = append(parts, e.Index)
			}
		}
		focused := mean.Top(focalTerms).Sum() >= leastFocus
		combined := len(parts) > 0 && c.Likelihood(mean, parts...) >= combinedShare*c.Likelihood(mean, int32(i))
		if isKept[i] = focused && !combined || i == 0; isKept[i] {
			kept = append(kept, t)
		}
	}
	return kept
}

// separate takes from each topic the terms that belong more to another, so that "Atlanta
// Olympics" becomes "Atlanta" beside "Olympics".
func (r Reviser) separate(topics []Topic) []Topic {
	most := make([]float32, len(r.General))
	for _, t := range topics {
		for _, e := range t.Counts {
			most[e.Index] = max(most[e.Index], e.Value)
		}
	}
	for i, t := range topics {
		counts := t.Counts.Map(func(e model.Entry) float64 { return float64(e.Value * e.Value / most[e.Index]) })
		topics[i].Counts = slices.DeleteFunc(counts, func(e model.Entry) bool { return e.Value < leastCount })
	}
	return slices.DeleteFunc(topics, func(t Topic) bool { return len(t.Counts) == 0 })
}
