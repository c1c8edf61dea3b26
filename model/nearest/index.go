// Package nearest finds the sparse vectors that most resemble another, through
// an inverted index, so that nothing has to compare all pairs.
package nearest

import (
	"slices"

	"github.com/polyshelf/polyshelf/model"
)

// Index lists, for each dimension, the vectors that are largest in it. It is safe
// for concurrent use.
type Index struct {
	postings []model.Vector
}

// NewIndex indexes vectors of positive values. Each dimension keeps its depth
// largest, which bounds the cost of a query however many vectors there are.
func NewIndex(vectors []model.Vector, depth int) *Index {
	var postings []model.Vector
	for i, v := range vectors {
		for _, e := range v {
			if grow := int(e.Index) + 1 - len(postings); grow > 0 {
				postings = append(postings, make([]model.Vector, grow)...)
			}
			postings[e.Index] = append(postings[e.Index], model.Entry{Index: int32(i), Value: e.Value})
			if len(postings[e.Index]) >= 2*depth {
				postings[e.Index] = postings[e.Index].Top(depth)
			}
		}
	}
	size := 0
	for _, list := range postings {
		size += min(len(list), depth)
	}
	packed := make(model.Vector, 0, size)
	for d, list := range postings {
		if len(list) > depth {
			list = list.Top(depth)
		}
		packed = append(packed, list...)
		postings[d] = slices.Clip(packed[len(packed)-len(list):])
	}
	return &Index{postings}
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
