package suggestion

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/polyshelf/polyshelf/model"
)

const (
	// Weights are fitted to at most about this many books.
	fittedBooks = 2000
	// pull draws the weights towards the usual ones, which a small catalogue thus keeps.
	pull        = 1.0
	newtonSteps = 12
	// No step of Newton's method moves a weight further than this.
	longestStep = 2.0
	settledStep = 0.01
)

// weights turn evidence into the log odds of a heading.
type weights [kinds]float64

// usual are the weights to expect before a catalogue has been seen.
var usual = weights{
	constant: -6.5, predicted: 2.5, voted: 0.5, regard: 0.5, resemblance: 1, likelihoodLead: 0.5, decoded: 0.5, association: 1.5,
	popularity: -0.3, single: -1, subdivided: -0.5,
	mainInText: 1.5, leastInText: 1.5, restInText: 0.5, mainInTitle: 1.5, mainPredicted: 1, lastPart: 1, mainAndLast: 1, mainAndClose: 1,
}

func (w *weights) confidence(evidence *[kinds]float32) float64 {
	var odds float64
	for k, x := range evidence {
		odds += w[k] * float64(x)
	}
	return 1 / (1 + math.Exp(-odds))
}

// fit finds the weights for a fold by logistic regression on the candidates of the
// other folds. Their confidences are therefore calibrated.
func fit(books []*book, fold int) *weights {
	books = slices.DeleteFunc(slices.Clone(books), func(b *book) bool { return !b.teaches(fold) })
	var sample []*book
	for i := 0; i < len(books); i += 1 + len(books)/fittedBooks {
		sample = append(sample, books[i])
	}
	w := usual
	for range newtonSteps {
		step := w.newtonStep(sample)
		length := max(slices.Max(step), -slices.Min(step))
		for k := range w {
			w[k] += step[k] / max(1, length/longestStep)
		}
		if length < settledStep {
			break
		}
	}
	return &w
}

func (w *weights) newtonStep(books []*book) []float64 {
	hessian, gradient := mat.NewSymDense(kinds, nil), make([]float64, kinds)
	for k := range w {
		hessian.SetSym(k, k, pull)
		gradient[k] = pull * (usual[k] - w[k])
	}
	evidence := mat.NewVecDense(kinds, nil)
	for _, b := range books {
		for i := range b.candidates {
			c := &b.candidates[i]
			for k, x := range c.evidence {
				evidence.SetVec(k, float64(x))
			}
			p := w.confidence(&c.evidence)
			floats.AddScaled(gradient, model.Indicator(b.carries(c.heading))-p, evidence.RawVector().Data)
			hessian.SymRankOne(hessian, p*(1-p), evidence)
		}
	}
	return solve(hessian, gradient)
}

// rank keeps only the book's best candidates, best first.
func (b *book) rank(w *weights) {
	ranked := b.candidates
	for i := range ranked {
		ranked[i].confidence = float32(w.confidence(&ranked[i].evidence))
	}
	slices.SortFunc(ranked, func(x, y candidate) int {
		return cmp.Or(cmp.Compare(y.confidence, x.confidence), cmp.Compare(x.heading, y.heading))
	})
	kept := min(mostSuggestions, len(ranked))
	for kept > 1 && ranked[kept-1].confidence < leastConfidence {
		kept--
	}
	b.candidates = ranked[:kept]
}
