package model_test

import (
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/polyshelf/polyshelf/model"
)

// TestAccumulatorsAgreeWithAMap interleaves two, since they borrow the same memory.
func TestAccumulatorsAgreeWithAMap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var sums [2]model.Accumulator
		plain := [2]map[int32]float32{{}, {}}
		for range 40 {
			i, index := rapid.IntRange(0, 1).Draw(t, "which"), rapid.Int32Range(0, 20).Draw(t, "index")
			sums[i].Add(index, 1)
			plain[i][index]++
			var want model.Vector
			for _, index := range slices.Sorted(maps.Keys(plain[i])) {
				want = append(want, model.Entry{Index: index, Value: plain[i][index]})
			}
			if probe := (model.Vector{{Index: 3, Value: 2}, {Index: 1 << 30, Value: 1}}); sums[i].Dot(probe) != want.Dot(probe) {
				t.Fatalf("the product is %v, want %v", sums[i].Dot(probe), want.Dot(probe))
			}
			var got model.Vector
			switch rapid.IntRange(0, 9).Draw(t, "ending") {
			case 6:
				got = sums[i].Take()
			case 7:
				got, want = sums[i].TakeTop(2), want.Top(2)
			case 8:
				got, want = sums[i].TakeRanked(2), want.Ranked(2)
			case 9:
				sums[i].Clear()
				got, want = sums[i].Take(), nil
			default:
				continue
			}
			if !slices.Equal(got, want) {
				t.Fatalf("got %v, want %v", got, want)
			}
			clear(plain[i])
		}
	})
}
