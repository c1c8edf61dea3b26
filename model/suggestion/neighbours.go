package suggestion

import (
	"math"
	"slices"

	"github.com/polyshelf/polyshelf/model"
)

const (
	searched   = 120
	neighbours = 50
	// ridge is the penalty on the weights of the linear model.
	ridge = 0.6
	// The TF-IDF baseline lets so many books vote.
	baselineVoters = 10
)

// neighbour is an example that resembles the book in hand.
type neighbour struct {
	*book
	similarity float32
	// weight is its part in the linear model's prediction, and may be negative.
	weight float32
}

// dense is a sparse vector spread out for quick inner products.
type dense []float32

// with calls use while d holds v.
func (d dense) with(v model.Vector, use func()) {
	for _, e := range v {
		d[e.Index] = e.Value
	}
	use()
	for _, e := range v {
		d[e.Index] = 0
	}
}

func (d dense) dot(v model.Vector) float32 {
	var sum float32
	for _, e := range v {
		sum += d[e.Index] * e.Value
	}
	return sum
}

// closest returns the n of some examples that are nearest to a book in one of its vectors.
func (e *examiner) closest(b *book, found model.Vector, n int, vector func(*book) model.Vector) (near []neighbour) {
	e.scratch.with(vector(b), func() {
		found = found.Map(func(f model.Entry) float64 { return float64(e.scratch.dot(vector(e.examples[f.Index]))) })
	})
	for _, f := range found.Ranked(n) {
		near = append(near, neighbour{book: e.examples[f.Index], similarity: f.Value})
	}
	return near
}

// regress weighs a book's neighbours by ridge regression in its dual form, which is
// one linear model over words and topics for every heading at once. Unlike a vote, it
// counts neighbours that resemble each other as one.
func (e *examiner) regress(near []neighbour) {
	gram, target := make([][]float64, len(near)), make([]float64, len(near))
	for i, n := range near {
		gram[i], target[i] = make([]float64, i+1), kernel(n.similarity)
		e.scratch.with(n.point, func() {
			for j := range gram[i] {
				gram[i][j] = kernel(e.scratch.dot(near[j].point))
			}
		})
		gram[i][i] += ridge
	}
	for i, weight := range solve(gram, target) {
		near[i].weight = float32(weight)
	}
}

// kernel favours close neighbours.
func kernel(similarity float32) float64 { return float64(similarity * (1 + 2*similarity)) }

// solve solves a·x = b by Cholesky's method, given the lower triangle of a positive
// definite a. It overwrites both.
func solve(a [][]float64, b []float64) []float64 {
	for i, row := range a {
		for j := 0; j <= i; j++ {
			for k := range j {
				row[j] -= row[k] * a[j][k]
			}
			if j < i {
				row[j] /= a[j][j]
				b[i] -= row[j] * b[j]
			}
		}
		row[i] = math.Sqrt(row[i])
		b[i] /= row[i]
	}
	for i, row := range slices.Backward(a) {
		b[i] /= row[i]
		for j := range i {
			b[j] -= row[j] * b[i]
		}
	}
	return b
}

// votes returns each heading's share of the neighbours' squared similarities.
func (e *examiner) votes(near []neighbour) model.Vector {
	var total float64
	for _, n := range near {
		total += float64(n.similarity * n.similarity)
		for _, h := range n.headings {
			e.sums.Add(h, n.similarity*n.similarity)
		}
	}
	return e.sums.Take().Scale(1 / total)
}
