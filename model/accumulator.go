package model

import "slices"

// Accumulator adds up sparse vectors of positive values in a dense array. Its
// zero value is ready, and it keeps its memory from one sum to the next.
type Accumulator struct {
	sums    []float32
	touched []int32
	entries Vector
}

// Add adds a value at an index.
func (a *Accumulator) Add(index int32, value float32) {
	a.AddVector(Vector{{index, value}}, 1)
}

// AddVector adds a multiple of a vector.
func (a *Accumulator) AddVector(v Vector, factor float32) {
	if len(v) == 0 {
		return
	}
	if size := int(v[len(v)-1].Index) + 1; size > len(a.sums) {
		a.sums = append(a.sums, make([]float32, size-len(a.sums))...)
	}
	sums, touched := a.sums, a.touched
	for _, e := range v {
		if sums[e.Index] == 0 {
			touched = append(touched, e.Index)
		}
		sums[e.Index] += factor * e.Value
	}
	a.touched = touched
}

// Take returns the sum and starts a new one.
func (a *Accumulator) Take() Vector {
	slices.Sort(a.touched)
	return slices.Clone(a.drain())
}

// TakeTop is [Vector.Top] of [Accumulator.Take], and quicker.
func (a *Accumulator) TakeTop(n int) Vector {
	return a.largest(n).Top(n)
}

// TakeRanked is [Vector.Ranked] of [Accumulator.Take], and quicker.
func (a *Accumulator) TakeRanked(n int) []Entry {
	return a.largest(n).Ranked(n)
}

func (a *Accumulator) largest(n int) Vector {
	entries := a.drain()
	if len(entries) > n {
		partition(entries, n)
		entries = entries[:n]
	}
	return entries
}

func (a *Accumulator) drain() Vector {
	a.entries = a.entries[:0]
	for _, index := range a.touched {
		if a.sums[index] != 0 {
			a.entries = append(a.entries, Entry{index, a.sums[index]})
			a.sums[index] = 0
		}
	}
	a.touched = a.touched[:0]
	return a.entries
}
