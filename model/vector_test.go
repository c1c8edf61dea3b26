package model_test

import (
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/polyshelf/polyshelf/model"
)

// Few distinct values make ties common.
var vectors = rapid.Custom(func(t *rapid.T) model.Vector {
	values := rapid.MapOf(rapid.Int32Range(0, 300), rapid.IntRange(1, 6)).Draw(t, "values")
	v := model.Vector{}
	for _, index := range slices.Sorted(maps.Keys(values)) {
		v = append(v, model.Entry{Index: index, Value: float32(values[index])})
	}
	return v
})

func TestSelectionAgreesWithSorting(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		v, n := vectors.Draw(t, "v"), rapid.IntRange(0, 20).Draw(t, "n")
		want := slices.SortedFunc(slices.Values(v), model.ByValue)[:min(n, len(v))]
		if got := v.Ranked(n); !slices.Equal(got, want) {
			t.Fatalf("Ranked = %v, want %v", got, want)
		}
		slices.SortFunc(want, model.ByIndex)
		if got := v.Top(n); !slices.Equal(got, want) {
			t.Fatalf("Top = %v, want %v", got, want)
		}
	})
}

func TestSumsAndProductsAgreeWithDenseOnes(t *testing.T) {
	var sums model.Accumulator // Shared, to show that taking a sum clears it.
	rapid.Check(t, func(t *rapid.T) {
		v, w := vectors.Draw(t, "v"), vectors.Draw(t, "w")
		sums.AddVector(v, 2)
		sums.AddVector(w, 1)
		sum, dot := sums.Take(), 0.0
		for index := range int32(301) {
			dot += float64(v.At(index) * w.At(index))
			if want := 2*v.At(index) + w.At(index); sum.At(index) != want {
				t.Fatalf("sum at %d = %v, want %v", index, sum.At(index), want)
			}
		}
		if v.Dot(w) != dot {
			t.Fatalf("Dot = %v, want %v", v.Dot(w), dot)
		}
	})
}

func TestVectorsSurviveStorage(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		v := vectors.Draw(t, "v")
		data, _ := v.MarshalBinary()
		var got model.Vector
		if err := got.UnmarshalBinary(data); err != nil || !slices.Equal(got, v) {
			t.Fatalf("got %v, %v; want %v", got, err, v)
		}
		if len(v) > 0 && got.UnmarshalBinary(data[:len(data)-1]) == nil {
			t.Fatal("truncated data was accepted")
		}
	})
}

func TestLabelsAreCountedBySlot(t *testing.T) {
	d := &model.Document{Words: []int32{3, 7, 9}, Pages: [][]int32{{2, 0, 2}, {}, {1, 2}}}
	labels := model.Labels{Topics: []int32{model.GeneralLanguage, 5, model.OwnTopic}, Pages: [][]uint8{{1, 1, 1}, {}, {0, 2}}}
	want := []model.Vector{{{Index: 7, Value: 1}}, {{Index: 3, Value: 1}, {Index: 9, Value: 2}}, {{Index: 9, Value: 1}}}
	if got := labels.Counts(d); !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("Counts = %v, want %v", got, want)
	}
	if got, want := labels.Shares(), []float32{0, 0.75, 0.25}; !slices.Equal(got, want) {
		t.Errorf("Shares = %v, want %v", got, want)
	}
}
