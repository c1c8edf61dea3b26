package model

import (
	"cmp"
	"encoding/binary"
	"errors"
	"math"
	"slices"
	"sort"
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

// outranks is [ByValue] in a form that the compiler inlines.
func (e Entry) outranks(f Entry) bool {
	return e.Value > f.Value || e.Value == f.Value && e.Index < f.Index
}

// At returns the value at an index.
func (v Vector) At(index int32) float32 {
	if i := sort.Search(len(v), func(i int) bool { return v[i].Index >= index }); i < len(v) && v[i].Index == index {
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

// Top returns a new vector of v's n largest entries.
func (v Vector) Top(n int) Vector {
	top := slices.Clone(v)
	if len(top) > n {
		partition(top, n)
		top = slices.Clone(top[:n])
	}
	slices.SortFunc(top, ByIndex)
	return top
}

// Ranked returns v's n largest entries, largest first.
func (v Vector) Ranked(n int) []Entry {
	top := slices.Clone(v)
	if len(top) > n {
		partition(top, n)
		top = top[:n]
	}
	slices.SortFunc(top, ByValue)
	return top
}

// partition moves the n largest entries to the front, by Hoare's selection.
func partition(entries []Entry, n int) {
	for low, high := 0, len(entries)-1; low < high; {
		pivot, i, j := entries[(low+high)/2], low, high
		for i <= j {
			for entries[i].outranks(pivot) {
				i++
			}
			for pivot.outranks(entries[j]) {
				j--
			}
			if i <= j {
				entries[i], entries[j] = entries[j], entries[i]
				i, j = i+1, j-1
			}
		}
		switch {
		case n <= j:
			high = j
		case n >= i:
			low = i
		default:
			return
		}
	}
}

// Map returns a new vector with f's value for each entry.
func (v Vector) Map(f func(Entry) float64) Vector {
	mapped := make(Vector, len(v))
	for i, e := range v {
		mapped[i] = Entry{e.Index, float32(f(e))}
	}
	return mapped
}

// MarshalBinary writes each entry as the varint step from the last index and the
// value's four bytes. Models hold millions of entries, and gob is slow at structs.
func (v Vector) MarshalBinary() ([]byte, error) {
	data := make([]byte, 0, 6*len(v))
	last := int32(0)
	for _, e := range v {
		data = binary.AppendUvarint(data, uint64(uint32(e.Index-last)))
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(e.Value))
		last = e.Index
	}
	return data, nil
}

// UnmarshalBinary reads what [Vector.MarshalBinary] wrote.
func (v *Vector) UnmarshalBinary(data []byte) error {
	*v = make(Vector, 0, len(data)/5)
	for index := int32(0); len(data) > 0; {
		step, size := binary.Uvarint(data)
		if size <= 0 || len(data) < size+4 {
			return errors.New("damaged vector")
		}
		index += int32(step)
		*v = append(*v, Entry{index, math.Float32frombits(binary.LittleEndian.Uint32(data[size:]))})
		data = data[size+4:]
	}
	return nil
}

// Indicator is the value of a feature that either holds or does not: one or zero.
func Indicator(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}
