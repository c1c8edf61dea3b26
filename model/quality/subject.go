package quality

import (
	"math"
	"slices"
)

// A logistic regression gives the log-odds that a topic is a subject. docs/model.md
// says what it was fitted on.
const (
	leastSubjectScore = 1.55

	subjectBias     = 1.87
	coherenceWeight = 6.49
	// Coherence beyond this says no more.
	ampleCoherence = 0.3
	// No other sign moves the score by more than this.
	mostEffect = 2.5
)

// signs are the other features. They differ from one language and kind of text to the
// next, so each counts by how far it is from the library's median. NaN means unknown.
var signs = []struct {
	weight  float64
	measure func(*Case) float64
}{
	// Its best pages are alike, and have its leading words.
	{0.64, func(c *Case) float64 {
		if c.Agreement <= 0 {
			return math.NaN()
		}
		return math.Log(c.Agreement + 0.01)
	}},
	{2.87, func(c *Case) float64 { return c.mean(func(w Word) float64 { return w.Coverage }) }},
	// It has words that could name a subject, and they are not the people of a novel.
	{1.06, func(c *Case) float64 { return c.Nameability }},
	{-7.32, func(c *Case) float64 { return c.share(isPerson) }},
}

func subjectScores(cases []Case) []float64 {
	scores, values := make([]float64, len(cases)), make([]float64, len(cases))
	for i, c := range cases {
		scores[i] = subjectBias + coherenceWeight*min(float64(c.Coherence), ampleCoherence)
	}
	for _, sign := range signs {
		for i := range cases {
			values[i] = sign.measure(&cases[i])
		}
		known := slices.DeleteFunc(slices.Sorted(slices.Values(values)), math.IsNaN)
		for i, value := range values {
			if !math.IsNaN(value) {
				scores[i] += max(-mostEffect, min(mostEffect, sign.weight*(value-known[len(known)/2])))
			}
		}
	}
	return scores
}

// isPerson reports whether a word is a proper name that follows neither an article
// nor a word such as "in".
func isPerson(w Word) bool {
	const proper, determined, located = 0.8, 0.12, 0.04
	return w.Usage.Proper() > proper && w.Usage.Rate(w.Usage.Determined) < determined && w.Usage.Rate(w.Usage.Located) < located
}
