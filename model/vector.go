package model

import (
	"cmp"
	"math"
	"slices"
)

// Entry is one non-zero element of a [Vector].
type Entry struct {
	Index int32
	Value float32
}

// Vector is a sparse vector, in ascending order of index.
type Vector []Entry

// ByIndex orders entries as a [Vector] holds them.
func ByIndex(a, b Entry) int { return cmp.Compare(a.Index, b.Index) }

// ByValue orders entries from the largest value down, and ties by index.
func ByValue(a, b Entry) int {
	switch {
	case a.Value > b.Value:
		return -1
	case a.Value < b.Value:
		return 1
	}
	return ByIndex(a, b)
}

// At returns the value at an index.
func (v Vector) At(index int32) float32 {
	if i, ok := slices.BinarySearchFunc(v, Entry{Index: index}, ByIndex); ok {
		return v[i].Value
	}
	return 0
}

// Sum adds up the values.
func (v Vector) Sum() float64 {
	var sum float64
	for _, e := range v {
		sum += float64(e.Value)
	}
	return sum
}

// Dot returns the inner product.
func (v Vector) Dot(w Vector) float64 {
	var sum float64
	for i, j := 0, 0; i < len(v) && j < len(w); {
		switch {
		case v[i].Index < w[j].Index:
			i++
		case v[i].Index > w[j].Index:
			j++
		default:
			sum += float64(v[i].Value) * float64(w[j].Value)
			i++
			j++
		}
	}
	return sum
}

// Scale multiplies v by a factor in place and returns it.
func (v Vector) Scale(factor float64) Vector {
	for i := range v {
		v[i].Value *= float32(factor)
	}
	return v
}

// Normalise scales v to unit length in place and returns it.
func (v Vector) Normalise() Vector {
	var squares float64
	for _, e := range v {
		squares += float64(e.Value) * float64(e.Value)
	}
	if squares == 0 {
		return v
	}
	return v.Scale(1 / math.Sqrt(squares))
}
