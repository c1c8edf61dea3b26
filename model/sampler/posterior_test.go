package sampler

import (
	"math"
	"slices"
	"testing"

	"github.com/polyshelf/polyshelf/model"
)

// logJoint is log p(w, z) in its textbook form, as ratios of gamma functions.
func logJoint(pages [][]int32, topics [][]uint8, priors []Prior) float64 {
	rising := func(x float32, n int) float64 {
		above, _ := math.Lgamma(float64(x) + float64(n))
		below, _ := math.Lgamma(float64(x))
		return above - below
	}
	var sum float64
	var alphas float32
	for k, prior := range priors {
		alphas += prior.Alpha
		byWord, total := map[int32]int{}, 0
		for d, page := range pages {
			onPage := 0
			for i, w := range page {
				if int(topics[d][i]) == k {
					byWord[w]++
					onPage++
				}
			}
			sum += rising(prior.Alpha, onPage)
			total += onPage
		}
		for w, n := range byWord {
			sum += rising(prior.Base+prior.Words.At(w), n)
		}
		sum -= rising(prior.Total, total)
	}
	for _, page := range pages {
		sum -= rising(alphas, len(page))
	}
	return sum
}

func TestTinyBookFollowsTheExactPosterior(t *testing.T) {
	pages := [][]int32{{0, 0, 1}, {}, {1, 2}}
	priors := []Prior{
		{Alpha: 0.5, Base: 0.3, Total: 1.5},
		{Alpha: 0.8, Base: 0.2, Words: model.Vector{{Index: 0, Value: 2}}, Total: 4},
		{Alpha: 1.5, Base: 0.1, Words: model.Vector{{Index: 1, Value: 1}, {Index: 2, Value: 3}}, Total: 7},
	}
	const states, sweeps = 3 * 3 * 3 * 3 * 3, 200_000

	exact, sum := map[[5]uint8]float64{}, 0.0
	for state := range states {
		var z [5]uint8
		for i := range z {
			z[i], state = uint8(state%3), state/3
		}
		exact[z] = math.Exp(logJoint(pages, [][]uint8{z[:3], {}, z[3:]}, priors))
		sum += exact[z]
	}

	var s Sampler
	s.Reset(pages, 3, priors, 1)
	s.StartRandom()
	visits := map[[5]uint8]float64{}
	for range sweeps {
		s.Sweep(1)
		visits[[5]uint8(slices.Concat(s.Topics()...))]++
	}

	var distance float64
	for z, p := range exact {
		distance += math.Abs(visits[z]/sweeps-p/sum) / 2
	}
	if distance > 0.015 {
		t.Errorf("total variation from the posterior is %.4f", distance)
	}
}

func TestBatchesKeepTheLikelihood(t *testing.T) {
	for name, book := range map[string]plantedBook{
		"shortest":   plant(8, minWide/32, 32),
		"one page":   plant(8, 1, 2*minWide),
		"many pages": plant(8, 80, 50),
	} {
		t.Run(name, func(t *testing.T) {
			fit := func(wide bool) (mean float64) {
				const seeds, samples = 6, 10
				for seed := range uint64(seeds) {
					s := book.sampler(20, seed)
					if !wide {
						s.order.wide = 0
					}
					s.StartRandom()
					s.Sweep(100)
					for range samples {
						s.Sweep(5)
						mean += s.LogLikelihood() / (seeds * samples)
					}
				}
				return mean
			}
			wide, narrow := fit(true), fit(false)
			t.Log(wide, narrow)
			if math.Abs(wide-narrow) > 0.03 {
				t.Errorf("log-likelihood is %.3f in batches and %.3f token by token", wide, narrow)
			}
		})
	}
}
