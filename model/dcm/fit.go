// Package dcm estimates Dirichlet compound multinomials.
package dcm

import (
	"sync"

	"gonum.org/v1/gonum/mathext"

	"github.com/polyshelf/polyshelf/model"
)

// Fit returns the DCM parameters that make the samples of whole-number counts most
// likely, after the given number of steps of Minka's fixed point ("Estimating a
// Dirichlet distribution", 2000, equation 55):
//
//	α_w ← α_w · Σ_s [ψ(n_sw + α_w) − ψ(α_w)] / Σ_s [ψ(n_s + Σα) − ψ(Σα)]
//
// It starts from the pooled counts, scaled to add up to start.
func Fit(samples []model.Vector, start float64, steps int) model.Vector {
	var sums model.Accumulator
	sizes := make([]float64, len(samples))
	for i, sample := range samples {
		sums.AddVector(sample, 1)
		sizes[i] = sample.Sum()
	}
	pooled := sums.Take()
	if len(pooled) == 0 {
		return nil
	}
	tails := tailsOf(samples, pooled)
	alpha := pooled.Scale(start / pooled.Sum())
	for range steps {
		total := alpha.Sum()
		denominator := -float64(len(sizes)) * mathext.Digamma(total)
		for _, size := range sizes {
			denominator += mathext.Digamma(size + total)
		}
		for w := range alpha {
			// ψ(n + a) − ψ(a) is the sum of 1/(a + i) over i < n.
			a, numerator := alpha[w].Value, float32(0)
			for i, above := range tails[w] {
				numerator += above / (a + float32(i))
			}
			alpha[w].Value = a * numerator / float32(denominator)
		}
	}
	return alpha
}

// sparePositions saves every topic an array the size of the vocabulary.
var sparePositions = sync.Pool{New: func() any { return new([]int32) }}

// tailsOf counts, for each pooled word and each i, the samples that use the word
// more than i times.
func tailsOf(samples []model.Vector, pooled model.Vector) [][]float32 {
	spare := sparePositions.Get().(*[]int32)
	defer sparePositions.Put(spare)
	if size := int(pooled[len(pooled)-1].Index) + 1; size > len(*spare) {
		*spare = append(*spare, make([]int32, size-len(*spare))...)
	}
	positions := *spare
	for w, e := range pooled {
		positions[e.Index] = int32(w)
	}
	most, size := make([]int, len(pooled)), 0
	for _, sample := range samples {
		for _, e := range sample {
			if w := positions[e.Index]; int(e.Value) > most[w] {
				size += int(e.Value) - most[w]
				most[w] = int(e.Value)
			}
		}
	}
	tails, cells := make([][]float32, len(pooled)), make([]float32, size)
	for w, n := range most {
		tails[w], cells = cells[:n], cells[n:]
	}
	for _, sample := range samples {
		for _, e := range sample {
			tail := tails[positions[e.Index]]
			for i := range int(e.Value) {
				tail[i]++
			}
		}
	}
	return tails
}
