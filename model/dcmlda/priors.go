// Package dcmlda gives each book a topic model of its own, whose priors are the
// library's topics (Mimno and McCallum, "Organizing the OCA", 2007).
package dcmlda

import (
	"math"
	"slices"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/nearest"
	"github.com/polyshelf/polyshelf/model/sampler"
)

const (
	// A page scores a topic as if the topic had written this share of it, and the
	// library at large the rest.
	topicMixture = 0.15
	// Words that tell less for a topic than this, in nats, are not indexed, and
	// each word keeps only the topics for which it tells most.
	leastEvidence = 0.35
	topicsPerWord = 48
	companyWeight = 15
	votesPerPage  = 5
)

// Priors are a library's topics, ready to be offered to books. They are safe for
// concurrent use.
type Priors struct {
	lexicon  *model.Lexicon
	evidence *nearest.Index
}

// NewPriors indexes a lexicon, which may have no topics yet.
func NewPriors(lexicon *model.Lexicon) *Priors {
	evidence := make([]model.Vector, len(lexicon.DCMs))
	leastOdds := math.Expm1(leastEvidence)
	var telling model.Vector
	for t, dcm := range lexicon.DCMs {
		for _, e := range dcm.Mean {
			if odds := topicMixture * float64(e.Value) / lexicon.Vocabulary.Frequency(e.Index); odds >= leastOdds {
				telling = append(telling, model.Entry{Index: e.Index, Value: float32(math.Log1p(odds))})
			}
		}
		evidence[t], telling = slices.Clone(telling), telling[:0]
	}
	return &Priors{lexicon, nearest.NewIndex(evidence, topicsPerWord)}
}

// choose returns the topics that a book is likeliest to use, with the share of it
// that each is expected to have. Pages vote for the topics that best explain
// them, so one chapter can win a place, and each of those for the company it keeps.
func (p *Priors) choose(d *model.Document, recipe Recipe, seed uint64) model.Vector {
	n := min(recipe.Shared, sampler.MaxTopics-1-recipe.Own)
	if n == 0 || len(p.lexicon.DCMs) == 0 {
		return nil
	}
	// The pages of a short item must each name more topics to fill its places.
	votes := max(votesPerPage, n/max(1, len(d.Pages)))
	var totals model.Accumulator
	page := newBallot(len(p.lexicon.DCMs), votes)
	postings, lastPage := make([]model.Vector, len(d.Words)), make([]int32, len(d.Words))
	for i, word := range d.Words {
		postings[i] = p.evidence.Postings(word)
	}
	step := max(1, recipe.PagesPerVoter)
	for number := int(seed % uint64(step)); number < len(d.Pages); number += step {
		for _, word := range d.Pages[number] {
			if lastPage[word] != int32(number+1) {
				lastPage[word] = int32(number + 1)
				page.add(postings[word])
			}
		}
		for rank, score := range page.take() {
			totals.Add(score.Index, score.Value/float32(rank+1))
		}
	}
	voted := totals.Take()
	totals.AddVector(voted, 1)
	for _, vote := range voted {
		totals.AddVector(p.lexicon.DCMs[vote.Index].Company, companyWeight*vote.Value)
	}
	expected := totals.TakeTop(n)
	return expected.Scale(1 / expected.Sum())
}
