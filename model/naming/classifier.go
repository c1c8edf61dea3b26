package naming

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/optimize"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/vocabulary"
)

// shipped are the weights of a logistic regression: the log-odds that a term belongs
// in its topic's name. docs/model.md says what they were fitted on.
var shipped = features{
	bias:         -3.97,
	probability:  1.02,
	rank:         -1.25,
	spread:       0.61,
	exclusivity:  2.52,
	rarity:       2.09,
	isPhrase:     -1.79,
	isLong:       -0.58,
	bond:         -0.48,
	phraseBooks:  0.99,
	absorbed:     -3.74,
	proper:       0.23,
	person:       -0.57,
	place:        0.31,
	organisation: 0.48,
	determined:   1.55,
	closing:      2.29,
	plural:       0.76,
	verbal:       -1.50,
	abstract:     0.34,
	shouted:      3.69,
	inTitles:     1.72,
	unframed:     -3,
	vague:        -2.5,
	adjectival:   -4.17,
}

const (
	// A heading teaches a topic's name if the books that carry it hold this share of the topic.
	teachingShare = 0.5
	// It takes about this many taught topics to move the weights halfway from the shipped ones.
	shippedWeight = 300
)

func (w *features) score(f *features) float64 {
	var sum float64
	for i := range f {
		sum += w[i] * f[i]
	}
	return sum
}

type example struct {
	features features
	correct  bool
}

// Learn adapts the weights to the library's catalogue. As in the paper, a term is
// correct if it shares a word with a heading that matches its topic.
func (n *Namer) Learn(topics []*Evidence) {
	var examples []example
	for _, e := range topics {
		stems := matchingStems(e.Sources)
		if len(stems) == 0 {
			continue
		}
		var taught []example
		for _, t := range n.terms(e) {
			taught = append(taught, example{t.features, !slices.ContainsFunc(t.words, func(w int32) bool { return !stems[stem(n.vocabulary.Words[w])] })})
		}
		if slices.ContainsFunc(taught, func(x example) bool { return x.correct }) {
			examples = append(examples, taught...)
		}
	}
	if len(examples) > 0 {
		n.weights = fit(examples)
	}
}

// matchingStems returns the stems of the main terms that match a topic.
func matchingStems(sources []Source) vocabulary.Set {
	matching := make(vocabulary.Set)
	for s, support := range survey(sources, func(source Source) vocabulary.Set {
		stems := make(vocabulary.Set)
		for _, heading := range source.Headings {
			if len(heading.Parts) > 0 {
				maps.Copy(stems, stemsOf(heading.Parts[0]))
			}
		}
		return stems
	}) {
		if support.share >= teachingShare && len(support.creators) > 1 {
			matching[s] = true
		}
	}
	return matching
}

// fit maximises the examples' likelihood under a Gaussian prior at the shipped weights.
func fit(examples []example) features {
	loss := func(gradient, x []float64) float64 {
		w, sum := (*features)(x), 0.0
		for i := range w {
			sum += shippedWeight * (w[i] - shipped[i]) * (w[i] - shipped[i]) / 2
			gradient[i] = shippedWeight * (w[i] - shipped[i])
		}
		for e := range examples {
			f, truth := &examples[e].features, model.Indicator(examples[e].correct)
			score := w.score(f)
			odds := math.Exp(score)
			sum += math.Log1p(odds) - truth*score
			for i := range f {
				gradient[i] += (odds/(1+odds) - truth) * f[i]
			}
		}
		return sum
	}
	start, unused := shipped, features{}
	result, _ := optimize.Minimize(optimize.Problem{
		Func: func(x []float64) float64 { return loss(unused[:], x) },
		Grad: func(gradient, x []float64) { loss(gradient, x) },
	}, start[:], &optimize.Settings{MajorIterations: 30}, &optimize.LBFGS{})
	if result == nil { // A search that stalls near the optimum still has a result.
		return shipped
	}
	return features(result.X)
}
