package classifier

import (
	"cmp"
	"slices"

	"github.com/polyshelf/polyshelf/model"
)

const (
	shortlisted = 12
	mostTopics  = 5
	// topicCost is the prior against each further topic of a text, in nats.
	topicCost = 1.0
)

// Decode returns the likeliest set of topics for a text, which may be empty. It
// shortlists single topics and then scores their combinations. It works in the
// caller's sums.
func (c *Classifier) Decode(counts model.Vector, sums *model.Accumulator) []int32 {
	s := search{mixture: newMixture(counts), length: counts.Sum()}
	var options []option
	for _, e := range c.Shortlist(counts, shortlisted, sums) {
		options = append(options, option{topic: e.Index, words: meet(counts, c.odds[e.Index])})
	}
	s.extend(options, 0)
	return s.best
}

// option is a topic that may join a set, with what it would gain there.
type option struct {
	topic int32
	words model.Vector
	gain  float64
}

// search finds the best combination by branch and bound. It misses none, because a
// topic never gains more in a larger set than in a smaller.
type search struct {
	mixture
	length       float64
	chosen, best []int32
	bestScore    float64
}

// cost is what a set of n topics must gain to be as likely as the empty one.
func (s *search) cost(n int) float64 { return s.length*normaliser(n) + topicCost*float64(n) }

// extend tries the chosen topics, which have gained so much, with each subset of the options.
func (s *search) extend(options []option, gained float64) {
	if score := gained - s.cost(len(s.chosen)); score > s.bestScore {
		s.best, s.bestScore = slices.Clone(s.chosen), score
	}
	if len(s.chosen) == mostTopics {
		return
	}
	options = s.worthwhile(options)
	for i, o := range options {
		if s.bound(options[i:], gained) <= s.bestScore {
			return
		}
		s.add(o.words, 1)
		s.chosen = append(s.chosen, o.topic)
		s.extend(options[i+1:], gained+o.gain)
		s.chosen = s.chosen[:len(s.chosen)-1]
		s.add(o.words, -1)
	}
}

// worthwhile returns the options that could pay for even the cheapest place, best first.
func (s *search) worthwhile(options []option) []option {
	cheapest := s.cost(mostTopics) - s.cost(mostTopics-1)
	kept := make([]option, 0, len(options))
	for _, o := range options {
		if o.gain = s.gain(o.words); o.gain > cheapest {
			kept = append(kept, o)
		}
	}
	slices.SortStableFunc(kept, func(a, b option) int { return cmp.Compare(b.gain, a.gain) })
	return kept
}

// bound is a score that no extension by the options, which are best first, can pass.
func (s *search) bound(options []option, gained float64) float64 {
	var bound float64
	for i, o := range options[:min(len(options), mostTopics-len(s.chosen))] {
		gained += o.gain
		bound = max(bound, gained-s.cost(len(s.chosen)+i+1))
	}
	return bound
}
