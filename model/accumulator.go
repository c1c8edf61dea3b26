package model

import (
	"math"
	"slices"
	"sync"
)

// Accumulator adds up sparse vectors of positive values in a dense array. Its
// zero value is ready, and a sum costs no more than the entries that go into it.
type Accumulator struct {
	*cells // Nil between sums.
}

// cells is the memory of a sum in progress.
type cells struct {
	sums    []float32
	touched []int32
	entries Vector
}

// spareCells have sums of zero. Sums borrow them, since clearing a new array the size
// of the vocabulary for each of a model's topics would take quadratic time.
var spareCells = sync.Pool{New: func() any { return new(cells) }}

// Add adds a value at an index.
func (a *Accumulator) Add(index int32, value float32) {
	a.AddVector(Vector{{index, value}}, 1)
}

// AddVector adds a multiple of a vector.
func (a *Accumulator) AddVector(v Vector, factor float32) {
	if len(v) == 0 {
		return
	}
	if a.cells == nil {
		a.cells = spareCells.Get().(*cells)
	}
	if size := int(v[len(v)-1].Index) + 1; size > len(a.sums) {
		a.sums = append(a.sums, make([]float32, size-len(a.sums))...)
	}
	sums, n := a.sums, len(a.touched)
	touched := slices.Grow(a.touched, len(v))[:n+len(v)]
	for _, e := range v {
		sum := sums[e.Index]
		touched[n] = e.Index
		if math.Float32bits(sum) == 0 { // In this form it compiles without a branch.
			n++
		}
		sums[e.Index] = sum + factor*e.Value
	}
	a.touched = touched[:n]
}

// Dot returns the inner product of the sum so far with a vector. It is much quicker
// than [Vector.Dot].
func (a *Accumulator) Dot(v Vector) float64 {
	if a.cells == nil {
		return 0
	}
	sums, product := a.sums, 0.0
	for _, e := range v {
		if int(e.Index) < len(sums) {
			product += float64(sums[e.Index]) * float64(e.Value)
		}
	}
	return product
}

// Take returns the sum and starts a new one.
func (a *Accumulator) Take() Vector {
	if a.cells != nil {
		slices.Sort(a.touched)
	}
	return a.take(math.MaxInt)
}

// TakeTop is [Vector.Top] of [Accumulator.Take], and quicker.
func (a *Accumulator) TakeTop(n int) Vector {
	top := a.take(n)
	slices.SortFunc(top, ByIndex)
	return top
}

// TakeRanked is [Vector.Ranked] of [Accumulator.Take], and quicker.
func (a *Accumulator) TakeRanked(n int) []Entry {
	top := a.take(n)
	slices.SortFunc(top, ByValue)
	return top
}

// Clear drops the sum and starts a new one.
func (a *Accumulator) Clear() { a.take(0) }

// take ends the sum and returns its n largest entries. If that is all of them, they
// are in the order of touched.
func (a *Accumulator) take(n int) Vector {
	c := a.cells
	if c == nil {
		return nil
	}
	a.cells = nil
	defer spareCells.Put(c)
	entries := c.entries[:0]
	for _, index := range c.touched {
		if c.sums[index] != 0 {
			entries = append(entries, Entry{index, c.sums[index]})
			c.sums[index] = 0
		}
	}
	c.touched, c.entries = c.touched[:0], entries
	if len(entries) > n {
		partition(entries, n)
		entries = entries[:n]
	}
	return slices.Clone(entries)
}
