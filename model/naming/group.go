package naming

import (
	"math"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/vocabulary"
)

// GroupCandidates returns names for a group of topics, best first, from the nouns
// that run through most of them: "Ships, sea and captains".
func (n *Namer) GroupCandidates(topics []*Evidence) []string {
	var sums model.Accumulator
	for _, e := range topics {
		sums.AddVector(e.Mean.Top(200).Map(func(e model.Entry) float64 { return math.Sqrt(float64(e.Value)) }), 1/float32(len(topics)))
	}
	scores := sums.TakeTop(200).Map(func(e model.Entry) float64 {
		u, p := n.usages[e.Index], float64(e.Value)
		noun := u.Rate(u.Closing) * math.Sqrt(u.Rate(u.Determined+u.Located))
		return p * math.Log1p(p*p/n.vocabulary.Frequency(e.Index)) * noun
	})
	var words []string
	used := make(vocabulary.Set)
	for _, e := range scores.Ranked(20) {
		if word := n.vocabulary.Words[e.Index]; !used[stem(word)] && !IsSlur(word) {
			used[stem(word)] = true
			words = append(words, n.vocabulary.Forms[e.Index])
		}
	}
	if len(words) < 3 {
		return n.Candidates(topics[0])
	}
	var names []string
	for _, third := range words[2:] {
		names = append(names, capitalise(list([]string{words[0], words[1], third})))
	}
	return names
}
