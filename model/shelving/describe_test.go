package shelving

import (
	"testing"

	"github.com/polyshelf/polyshelf/model"
)

func TestThePeakOfTheBestPassageHasTheTopicsOwnWords(t *testing.T) {
	// The first page has more of the topic's tokens, but all are one word that the library seldom gives it.
	d := &model.Document{Words: []int32{0, 1, 2}, Pages: [][]int32{{2, 2, 2, 2, 2, 2}, {0, 1, 0}}}
	book := Labelled{Document: d, Labels: model.Labels{Topics: []int32{0}, Pages: [][]uint8{make([]uint8, 6), make([]uint8, 3)}}}
	lexicon := &model.Lexicon{
		Vocabulary: model.Vocabulary{Forms: []string{"bees", "hives", "Tom"}, Counts: []int32{1, 1, 1}, TokenCount: 100},
		Topics:     []model.TopicID{5},
		DCMs:       []model.DCM{{Mean: model.Vector{{Index: 0, Value: 0.5}, {Index: 1, Value: 0.25}, {Index: 2, Value: 0.125}}}},
	}
	a := describe(book, lexicon)
	topic := a.Placement.Topics[0]
	if topic.Best.First != 1 || topic.Best.Peak != 2 || topic.Clarity != 0.75 || a.Reading.Versions[0].Passages[0] != topic.Best {
		t.Errorf("got %+v, with passages %+v", topic, a.Reading.Versions[0].Passages)
	}
}
