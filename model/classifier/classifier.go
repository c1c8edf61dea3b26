// Package classifier finds the several topics of a text with the hidden Markov
// model of Schwartz, Imai, Kubala, Nguyen and Makhoul ("A Maximum Likelihood Model
// for Topic Classification of Broadcast News", 1997).
//
// An author picks a set of topics S, and then a state for each word: General
// Language, or one of S. No state depends on the one before, so
//
//	P(word | S) = (P(word | General) + weight · Σ P(word | topic)) / (1 + weight · |S|)
//
// Likelihoods here are natural logarithms, relative to General Language alone.
package classifier

import (
	"math"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/nearest"
)

const (
	// weight is how often a topic's state is entered for each time that General
	// Language is.
	weight = 0.2
	// Shortlisting knows each word only in the topics for which it says most.
	topicsPerWord = 64
)

// Classifier holds one state for each topic. It is safe for concurrent use.
type Classifier struct {
	// odds holds, for each topic and word, how much likelier the topic's state is than
	// General Language to have written it.
	odds     []model.Vector
	evidence *nearest.Index
}

// New returns the classifier of some distributions over words. General Language must
// give each of their words a probability.
func New(topics []model.Vector, general []float32) *Classifier {
	c := &Classifier{odds: oddsOf(topics, general)}
	evidence := make([]model.Vector, len(topics))
	for t, odds := range c.odds {
		evidence[t] = odds.Map(func(e model.Entry) float64 { return math.Log1p(float64(e.Value)) })
	}
	c.evidence = nearest.NewIndex(evidence, topicsPerWord)
	return c
}

func oddsOf(topics []model.Vector, general []float32) []model.Vector {
	odds := make([]model.Vector, len(topics))
	for t, topic := range topics {
		odds[t] = topic.Map(func(e model.Entry) float64 { return weight * float64(e.Value) / float64(general[e.Index]) })
	}
	return odds
}

// Shortlist returns the n topics that best explain a text on their own, best first.
// It works in the caller's sums.
func (c *Classifier) Shortlist(counts model.Vector, n int, sums *model.Accumulator) []model.Entry {
	return c.evidence.Search(counts, n, sums)
}

// Likelihood returns that of a text's words, given its topics.
func (c *Classifier) Likelihood(counts model.Vector, topics ...int32) float64 {
	m := newMixture(counts)
	likelihood := -counts.Sum() * normaliser(len(topics))
	for _, t := range topics {
		words := meet(counts, c.odds[t])
		likelihood += m.gain(words)
		m.add(words, 1)
	}
	return likelihood
}

// normaliser is what each word loses to the sharing of transitions among n topics.
func normaliser(n int) float64 { return math.Log1p(weight * float64(n)) }

// meet returns a topic's odds for the words of a text, by their positions in it.
func meet(counts, odds model.Vector) model.Vector {
	met := make(model.Vector, 0, min(len(counts), len(odds))/4)
	j := 0
	for i, e := range counts {
		for j < len(odds) && odds[j].Index < e.Index {
			j++
		}
		if j < len(odds) && odds[j].Index == e.Index {
			met = append(met, model.Entry{Index: int32(i), Value: odds[j].Value})
		}
	}
	return met
}

// mixture is a text with some topics chosen. Its methods take what [meet] returns.
type mixture struct {
	counts model.Vector
	// totals holds each word's odds summed over the states, General Language's being one.
	totals []float64
}

func newMixture(counts model.Vector) mixture {
	m := mixture{counts, make([]float64, len(counts))}
	for i := range m.totals {
		m.totals[i] = 1
	}
	return m
}

// gain is what the words' likelihood would gain by another topic, before normalising.
func (m mixture) gain(words model.Vector) float64 {
	var gain float64
	for _, e := range words {
		gain += float64(m.counts[e.Index].Value) * math.Log(1+float64(e.Value)/m.totals[e.Index])
	}
	return gain
}

// add adds a topic, or takes it away again if times is -1.
func (m mixture) add(words model.Vector, times float64) {
	for _, e := range words {
		m.totals[e.Index] += times * float64(e.Value)
	}
}
