// Package nearest finds the sparse vectors that most resemble another, through
// an inverted index, so that nothing has to compare all pairs.
package nearest

import (
	"slices"

	"github.com/polyshelf/polyshelf/model"
)

// Index lists, for each dimension, the vectors that are largest in it. It is safe
// for concurrent use, except during [Index.Add].
type Index struct {
	postings       []model.Vector
	depth, vectors int
}

// NewIndex indexes vectors of positive values. Each dimension keeps its depth
// largest, which bounds the cost of a query however many vectors there are.
func NewIndex(vectors []model.Vector, depth int) *Index {
	x := &Index{depth: depth}
	x.Add(vectors)
	x.pack()
	return x
}

// Add indexes further vectors, as if they had followed the others from the start.
func (x *Index) Add(vectors []model.Vector) {
	for _, v := range vectors {
		for _, e := range v {
			if grow := int(e.Index) + 1 - len(x.postings); grow > 0 {
				x.postings = append(x.postings, make([]model.Vector, grow)...)
			}
			x.postings[e.Index] = append(x.postings[e.Index], model.Entry{Index: int32(x.vectors), Value: e.Value})
			x.trim(e.Index, 2*x.depth)
		}
		x.vectors++
	}
	for _, v := range vectors {
		for _, e := range v {
			x.trim(e.Index, x.depth)
		}
	}
}

// trim cuts a dimension's list to the index's depth, if it is longer than limit.
func (x *Index) trim(dimension int32, limit int) {
	if list := x.postings[dimension]; len(list) > limit {
		x.postings[dimension] = list.Top(x.depth)
	}
}

// pack moves the lists into one array without spare room.
func (x *Index) pack() {
	packed := slices.Concat(x.postings...)
	for d, list := range x.postings {
		x.postings[d], packed = slices.Clip(packed[:len(list)]), packed[len(list):]
	}
}

// Postings returns the indexed values in one dimension, by vector.
func (x *Index) Postings(dimension int32) model.Vector {
	if int(dimension) >= len(x.postings) {
		return nil
	}
	return x.postings[dimension]
}

// Search returns the n vectors with the largest inner product with the query, as
// far as the index knows them, largest first. It works in the caller's sums.
func (x *Index) Search(query model.Vector, n int, sums *model.Accumulator) []model.Entry {
	for _, e := range query {
		sums.AddVector(x.Postings(e.Index), e.Value)
	}
	return sums.TakeRanked(n)
}
