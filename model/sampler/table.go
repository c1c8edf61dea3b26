package sampler

import (
	"math/bits"
	"unsafe"
)

// table holds a prior plus a count for each topic, in one row for each word or
// page. Rows are whole vectors, padded with zeros.
//
// Adding one to a float32 and taking it away again can lose a small prior
// altogether. So a prior is first rounded to the precision that its cell would
// have if it held all of the row's tokens, after which counting is exact.
type table struct {
	cells  []float32
	sizes  []int32 // the number of tokens in each row
	topics int
	stride int
	memory []float32 // holds cells
}

func (t *table) reset(rows, topics int) {
	t.topics, t.stride = topics, vectorsFor(topics)*lanes
	t.sizes = resize(t.sizes, rows)
	if n := (rows + 1) * t.stride; n > len(t.memory) {
		t.memory = make([]float32, n)
	}
	// Start on a cache line, so that no vector straddles two.
	skip := int(-uintptr(unsafe.Pointer(&t.memory[0])) / 4 % lanes)
	t.cells = t.memory[skip:][:rows*t.stride]
}

// fill gives every row the same priors and no counts.
func (t *table) fill(prior func(topic int) float32) {
	var alike [32][]float32 // a finished row for each precision
	for r, size := range t.sizes {
		row := t.cells[r*t.stride:][:t.stride]
		sizeBits := bits.Len32(uint32(size))
		if alike[sizeBits] != nil {
			copy(row, alike[sizeBits])
			continue
		}
		clear(row)
		for k := range t.topics {
			t.set(r, k, prior(k))
		}
		alike[sizeBits] = row
	}
}

// set gives one cell a prior and no count.
func (t *table) set(row, topic int, prior float32) {
	ceiling := float32(uint32(1) << bits.Len32(uint32(t.sizes[row])))
	least := ceiling * 0x1p-23 // the smallest number that ceiling does not absorb
	t.cells[row*t.stride+topic] = max(prior+ceiling-ceiling, least)
}
