package nearest_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/nearest"
)

const dimensions = 5

// Its values are few, so that ties are common.
var vector = rapid.Custom(func(t *rapid.T) (v model.Vector) {
	for d := range int32(dimensions) {
		if value := rapid.IntRange(0, 3).Draw(t, "value"); value > 0 {
			v = append(v, model.Entry{Index: d, Value: float32(value)})
		}
	}
	return v
})

func TestEachDimensionKeepsItsLargestHoweverTheyCame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		batches := rapid.SliceOfN(rapid.SliceOf(vector), 1, 4).Draw(t, "batches")
		depth := rapid.IntRange(1, 4).Draw(t, "depth")
		index := nearest.NewIndex(batches[0], depth)
		for _, batch := range batches[1:] {
			index.Add(batch)
		}
		for d := range int32(dimensions + 1) {
			var column model.Vector
			for i, v := range slices.Concat(batches...) {
				if value := v.At(d); value > 0 {
					column = append(column, model.Entry{Index: int32(i), Value: value})
				}
			}
			if got, want := index.Postings(d), column.Top(depth); !slices.Equal(got, want) {
				t.Fatalf("dimension %d has %v, want %v", d, got, want)
			}
		}
	})
}

func TestADeepIndexIsExact(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		vectors, query := rapid.SliceOf(vector).Draw(t, "vectors"), vector.Draw(t, "query")
		var products model.Accumulator
		for i, v := range vectors {
			products.Add(int32(i), float32(query.Dot(v)))
		}
		got := nearest.NewIndex(vectors, len(vectors)).Search(query, 3, new(model.Accumulator))
		if want := products.TakeRanked(3); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}
