package dcm_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat/distmv"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/dcm"
)

func draw(alpha []float64, samples, size int) []model.Vector {
	source := rand.NewPCG(1, 2)
	dirichlet := distmv.NewDirichlet(alpha, source)
	drawn := make([]model.Vector, samples)
	var counts model.Accumulator
	for s := range drawn {
		words := distuv.NewCategorical(dirichlet.Rand(nil), source)
		for range size {
			counts.Add(int32(words.Rand()), 1)
		}
		drawn[s] = counts.Take()
	}
	return drawn
}

func TestFitRecoversKnownParameters(t *testing.T) {
	truth := []float64{6, 3, 1.5, 0.8, 0.3}
	for _, start := range []float64{1, 100} {
		alpha := dcm.Fit(draw(truth, 3000, 60), start, 600)
		for w, want := range truth {
			if got := float64(alpha.At(int32(w))); math.Abs(got-want) > 0.08*want {
				t.Errorf("from %v: alpha[%d] = %.3f, want %.3f", start, w, got, want)
			}
		}
	}
}

func TestEveryStepRaisesTheLikelihood(t *testing.T) {
	samples := draw([]float64{2, 1, 0.5, 0.1}, 40, 30)
	lgamma := func(x float64) float64 { y, _ := math.Lgamma(x); return y }
	last := math.Inf(-1)
	for steps := range 12 {
		alpha, likelihood := dcm.Fit(samples, 50, steps), 0.0
		for _, sample := range samples {
			likelihood += lgamma(alpha.Sum()) - lgamma(alpha.Sum()+sample.Sum())
			for _, e := range sample {
				likelihood += lgamma(float64(e.Value+alpha.At(e.Index))) - lgamma(float64(alpha.At(e.Index)))
			}
		}
		if likelihood <= last {
			t.Fatalf("step %d took the log-likelihood from %v to %v", steps, last, likelihood)
		}
		last = likelihood
	}
}
