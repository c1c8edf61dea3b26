package naming

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/optimize"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/vocabulary"
)

// shipped are the weights of a logistic regression: the log-odds that a term belongs
// in its topic's name. docs/model.md says what they were fitted on.
var shipped = features{
	bias:         -5.44,
	probability:  0.19,
	rank:         -1.55,
	spread:       0.51,
	exclusivity:  0.59,
	coverage:     1.30,
	distinction:  0.66,
	borrowed:     1.42,
	inTitles:     1.95,
	isPhrase:     -3.98,
	bond:         0.50,
	phraseBooks:  1.23,
	absorbed:     -1.95,
	person:       -0.16,
	place:        0.20,
	organisation: -0.03,
	honorific:    -1.75,
	rarity:       1.72,
	shouted:      3.15,
	determined:   1.31,
	closing:      2.59,
	plural:       0.25,
	abstract:     0.39,
	verbal:       -0.74,
	adjectival:   -4.01,
	unframed:     -2.24,
	vague:        -2.07,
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
// correct if its words are in a heading that matches its topic.
func (n *Namer) Learn(topics []*Evidence) {
	var examples []example
	for _, e := range topics {
		stems := n.matchingStems(e)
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
func (n *Namer) matchingStems(e *Evidence) vocabulary.Set {
	matching := make(vocabulary.Set)
	for s, support := range n.catalogue.survey(e.Books, func(book *entry) vocabulary.Set { return book.headingStems }) {
		if support.share >= teachingShare && support.creators > 1 {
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
