package suggestion

import (
	"gonum.org/v1/gonum/mat"

	"github.com/polyshelf/polyshelf/model"
)

const (
	// A book's neighbours are the nearest of those that the index finds.
	searched, neighbours = 100, 40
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

// closest returns the n of some examples that are nearest to a book in one of its vectors.
func (e *examiner) closest(b *book, found model.Vector, n int, vector func(*book) model.Vector) (near []neighbour) {
	e.sums.AddVector(vector(b), 1)
	defer e.sums.Clear()
	found = found.Map(func(f model.Entry) float64 { return e.sums.Dot(vector(e.examples[f.Index])) })
	for _, f := range found.Ranked(n) {
		near = append(near, neighbour{book: e.examples[f.Index], similarity: f.Value})
	}
	return near
}

// regress weighs a book's neighbours by ridge regression in its dual form, which is
// one linear model over words and topics for every heading at once. Unlike a vote, it
// counts neighbours that resemble each other as one.
func (e *examiner) regress(near []neighbour) {
	if len(near) == 0 {
		return
	}
	gram, target := mat.NewSymDense(len(near), nil), make([]float64, len(near))
	for i, n := range near {
		target[i] = kernel(float64(n.similarity))
		e.sums.AddVector(n.point, 1)
		for j, other := range near[:i] {
			gram.SetSym(i, j, kernel(e.sums.Dot(other.point)))
		}
		gram.SetSym(i, i, kernel(e.sums.Dot(n.point))+ridge)
		e.sums.Clear()
	}
	for i, weight := range solve(gram, target) {
		near[i].weight = float32(weight)
	}
}

// kernel favours close neighbours.
func kernel(similarity float64) float64 { return similarity * (1 + 2*similarity) }

// solve solves a·x = b for a positive definite a. For any other, x is zero.
func solve(a *mat.SymDense, b []float64) []float64 {
	var factor mat.Cholesky
	x := mat.NewVecDense(len(b), nil)
	if factor.Factorize(a) {
		_ = factor.SolveVecTo(x, mat.NewVecDense(len(b), b)) // It only warns of poor precision.
	}
	return x.RawVector().Data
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
