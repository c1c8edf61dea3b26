package passages_test

import (
	"math"
	"slices"
	"testing"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/passages"
)

func TestASampleHasTheWordsOfATopicsStrongPages(t *testing.T) {
	// Slot 1 leads on the first two pages, where word 13 is another topic's and 14 General Language.
	d := &model.Document{Words: []int32{10, 11, 12, 13, 14}, Pages: [][]int32{{0, 0, 1, 3, 4}, {0, 2, 2}, {1, 3, 3, 3, 3, 3}}}
	labels := &model.Labels{Topics: []int32{model.GeneralLanguage, 7, 8}, Pages: [][]uint8{{1, 1, 1, 2, 0}, {1, 1, 1}, {1, 2, 2, 2, 2, 2}}}
	got := passages.Samples(d, labels)
	want := model.Vector{{Index: 10, Value: 1}, {Index: 11, Value: 0.5}, {Index: 12, Value: 0.5}, {Index: 13, Value: 0.5}}
	if !slices.Equal(got[1].Words, want) || got[1].Tokens != 6 || got[0].Words != nil {
		t.Errorf("got %+v, want %v and 6 tokens in the second", got, want)
	}
}

func TestAgreementIsBetweenCreators(t *testing.T) {
	v := &model.Vocabulary{BookCount: 9, Books: []int32{1, 1, 1}}
	sample := func(a, b int32) passages.Sample {
		return passages.Sample{Words: model.Vector{{Index: a, Value: 1}, {Index: b, Value: 1}}, Tokens: 10}
	}
	samples := []passages.Sample{sample(0, 1), sample(0, 1), sample(1, 2)}
	for name, c := range map[string]struct {
		creators []int32
		want     float64
	}{"three": {[]int32{0, 1, 2}, 2.0 / 3}, "two": {[]int32{0, 0, 1}, 0.5}, "one": {[]int32{0, 0, 0}, 0}} {
		if g := passages.NewGist(samples, c.creators, v); math.Abs(g.Agreement-c.want) > 1e-6 || g.Words.At(1) != 1 {
			t.Errorf("%s: got %+v, want an agreement of %v", name, g, c.want)
		}
	}
}
