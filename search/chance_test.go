package search

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/polyshelf/polyshelf/model"
)

func TestChancesMultiplyToTheDCMsProbability(t *testing.T) {
	lgamma := func(x float64) float64 { y, _ := math.Lgamma(x); return y }
	rapid.Check(t, func(t *rapid.T) {
		dcm := model.DCM{
			Mean:          model.Vector{{Index: 0, Value: 0.5}, {Index: 1, Value: 0.375}, {Index: 2, Value: 0.125}},
			Concentration: rapid.Float32Range(0.1, 5000).Draw(t, "concentration"),
		}
		words := rapid.SliceOfN(rapid.Int32Range(0, 2), 1, 12).Draw(t, "words")
		var got float64
		var counts [3]int
		for i, word := range words {
			got += math.Log(chance(dcm, queryWord{forms: forms{word}, earlier: counts[word]}, i))
			counts[word]++
		}
		total := float64(dcm.Concentration)
		want := lgamma(total) - lgamma(total+float64(len(words)))
		for word, n := range counts {
			alpha := total * float64(dcm.Mean[word].Value)
			want += lgamma(alpha+float64(n)) - lgamma(alpha)
		}
		if math.Abs(got-want) > 1e-8 {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}
