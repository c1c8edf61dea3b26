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
			for _, topic := range rapid.SliceOfN(rapid.Int32Range(0, int32(topics-1)), 0, 40).Draw(t, "evidence") {
				b.add(model.Vector{{Index: topic, Value: 1}})
				sums.Add(topic, 1)
			}
			want := make([]model.Entry, places)
			copy(want, sums.TakeRanked(places))
			if got := b.take(); !slices.Equal(got, want) {
				t.Fatalf("got %v, want %v", got, want)
			}
		}
	})
}
