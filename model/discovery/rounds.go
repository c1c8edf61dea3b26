package discovery

import (
	"maps"
	"slices"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/classifier"
)

const (
	// A topic keeps this many terms, and twice as many while they are being added up.
	topicTerms = 200
	// An intersection seeds a cluster for each of its most telling terms.
	leadingTerms = 2
)

// Topic is a cluster of intersections or, once purified, a state of the classifier.
type Topic struct {
	Counts model.Vector
	// Events counts those that have given to it.
	Events int
}

// Tally is what some of the events give to each topic in one round.
type Tally map[int32]Topic

// Add adds another tally to this one.
func (t Tally) Add(other Tally) {
	var sums model.Accumulator
	for number, more := range other {
		sums.AddVector(t[number].Counts, 1)
		sums.AddVector(more.Counts, 1)
		t[number] = Topic{sums.TakeTop(2 * topicTerms), t[number].Events + more.Events}
	}
}

// Topics lists the tally's topics, those of most events first.
func (t Tally) Topics() []Topic {
	var topics []Topic
	for _, number := range slices.Sorted(maps.Keys(t)) {
		topics = append(topics, Topic{t[number].Counts.Top(topicTerms), t[number].Events})
	}
	slices.SortStableFunc(topics, func(a, b Topic) int { return b.Events - a.Events })
	return topics
}

// tally adds up what each group gives to each topic.
func tally(groups []Group, distribute func(g Group, give func(topic int32, counts model.Vector))) Tally {
	gifts, events, lastGiver := make(map[int32][]model.Vector), make(map[int32]int), make(map[int32]int)
	for i, g := range groups {
		distribute(g, func(topic int32, counts model.Vector) {
			gifts[topic] = append(gifts[topic], counts)
			if lastGiver[topic] != i+1 {
				lastGiver[topic] = i + 1
				events[topic]++
			}
		})
	}
	t := make(Tally, len(gifts))
	var sums model.Accumulator
	for topic, list := range gifts {
		for _, counts := range list {
			sums.AddVector(counts, 1)
		}
		t[topic] = Topic{sums.TakeTop(2 * topicTerms), events[topic]}
	}
	return t
}

// Seed starts k-means with one cluster for each term that leads an intersection.
func (r *Retriever) Seed(groups []Group) Tally {
	return tally(groups, func(g Group, give func(int32, model.Vector)) {
		for _, shared := range g.Intersections {
			for _, e := range r.terms.weigh(shared).Ranked(leadingTerms) {
				give(e.Index, shared)
			}
		}
	})
}

// Classifier returns the classifier whose states are the topics.
func Classifier(topics []Topic, general []float32) *classifier.Classifier {
	distributions := make([]model.Vector, len(topics))
	for i, topic := range topics {
		distributions[i] = distribution(topic.Counts)
	}
	return classifier.New(distributions, general)
}

// Round is one pass over the events.
type Round struct {
	Title string
	Tally func([]Group, *classifier.Classifier) Tally
}

// Rounds follow the seeding, each with a revision after it.
var Rounds = []Round{{"clustering", assign}, {"clustering", assign}, {"purifying", purify}, {"purifying", purify}}

// assign is a step of k-means: each intersection goes whole to its likeliest topic.
func assign(groups []Group, c *classifier.Classifier) Tally {
	var sums model.Accumulator
	return tally(groups, func(g Group, give func(int32, model.Vector)) {
		for _, shared := range g.Intersections {
			for _, best := range c.Shortlist(shared, 1, &sums) {
				give(best.Index, shared)
			}
		}
	})
}

// purify is a step of EM: each event is decoded, and its terms are shared out among its
// topics and General Language.
func purify(groups []Group, c *classifier.Classifier) Tally {
	var sums model.Accumulator
	return tally(groups, func(g Group, give func(int32, model.Vector)) {
		topics := c.Decode(g.Event, &sums)
		for i, expected := range c.Expect(classifier.Example{Counts: g.Event, Topics: topics}) {
			give(topics[i], expected)
		}
	})
}
