package dcmlda

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/polyshelf/polyshelf/model"
)

func TestBallotAgreesWithAnAccumulator(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		topics, places := rapid.IntRange(1, 30).Draw(t, "topics"), rapid.IntRange(1, 6).Draw(t, "places")
		b := newBallot(topics, places)
		for range 3 {
			var sums model.Accumulator
			for _, word := range rapid.SliceOfN(rapid.SliceOf(rapid.Int32Range(0, int32(topics-1))), 0, 8).Draw(t, "words") {
				var evidence model.Vector
				for _, topic := range distinct(word) {
					evidence = append(evidence, model.Entry{Index: topic, Value: 1})
				}
				b.add(evidence)
				sums.AddVector(evidence, 1)
			}
			want := make([]model.Entry, places)
			copy(want, sums.TakeRanked(places))
			if got := b.take(); !slices.Equal(got, want) {
				t.Fatalf("got %v, want %v", got, want)
			}
		}
	})
}
