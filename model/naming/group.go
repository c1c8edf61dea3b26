package naming

import (
	"math"
	"slices"

	"github.com/polyshelf/polyshelf/model"
)

const (
	groupWords = 200
	groupTerms = 12
	// A group is named for a context that this share of its topics have.
	groupContextShare = 0.3
)

// GroupCandidates returns names for a group of topics, best first, from the nouns
// that run through most of them: "Ships, islands and voyages".
func (n *Namer) GroupCandidates(topics []*Evidence) []string {
	context := n.commonContext(topics)
	nouns := n.commonNouns(topics, context)
	if len(nouns) < 3 {
		return n.Candidates(topics[0])
	}
	var names []string
	if context.words != nil {
		names = append(names, capitalise(context.text+": "+list(nouns[:2])))
	}
	for _, third := range nouns[2:] {
		names = append(names, capitalise(list([]string{nouns[0], nouns[1], third})))
	}
	return names
}

// commonContext returns the context that most of the topics have, if enough do.
func (n *Namer) commonContext(topics []*Evidence) term {
	var best term
	votes := make(map[string]float64)
	for _, e := range topics {
		if context := n.context(e); n.heads(context) {
			if votes[context.text]++; votes[context.text] > votes[best.text] {
				best = context.term
			}
		}
	}
	if votes[best.text] < groupContextShare*float64(len(topics)) {
		return term{}
	}
	return best
}

// commonNouns returns the telling nouns that many of the topics use, other than the context's.
func (n *Namer) commonNouns(topics []*Evidence, context term) []string {
	var sums model.Accumulator
	for _, e := range topics {
		// Summing roots favours a word of many topics over the first word of one.
		sums.AddVector(e.Mean.Top(groupWords).Map(func(e model.Entry) float64 { return math.Sqrt(float64(e.Value)) }), 1/float32(len(topics)))
	}
	roots := sums.TakeTop(groupWords)
	scores := roots.Map(func(e model.Entry) float64 {
		u, root := n.usages[e.Index], float64(e.Value)
		noun := u.Rate(u.Closing) * math.Sqrt(u.Rate(u.Determined+u.Located))
		return root * math.Log1p(root*root/n.vocabulary.Frequency(e.Index)) * noun
	})
	var nouns []string
	used := []term{context}
	for _, e := range scores.Ranked(groupTerms) {
		t := term{words: n.numbers(e.Index, roots, nil)[:1]}
		word := n.vocabulary.Words[t.words[0]]
		if !IsSlur(word) && !vagueWords[word] && !slices.ContainsFunc(used, func(u term) bool { return n.overlap(u, t) }) {
			used, nouns = append(used, t), append(nouns, n.vocabulary.Forms[t.words[0]])
		}
	}
	return nouns
}
