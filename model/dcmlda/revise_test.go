package dcmlda

import (
	"slices"
	"testing"

	"github.com/polyshelf/polyshelf/model"
)

// TestTheBackingThatATopicNeeds offers a topic of three creators, one of two, and ever
// larger ones of one creator. Each has a word of its own, by which it is known.
func TestTheBackingThatATopicNeeds(t *testing.T) {
	const offered = 2 + 3*soleTopics
	var candidates []Candidate
	var clusters [][]int32
	var largestSole []int32
	for i := range int32(offered) {
		backers := []int32{0, 1, 2}[min(i, 2):]
		candidates = append(candidates, Propose(model.Vector{{Index: i, Value: float32(1 + i)}}, backers))
		clusters = append(clusters, []int32{i})
		if i >= offered-soleTopics {
			largestSole = append(largestSole, i)
		}
	}
	for creators, want := range map[int][]int32{
		model.ManyCreators - 1: append([]int32{0, 1}, largestSole...),
		model.ManyCreators:     {0, 1},
		crowdedCreators:        {0},
	} {
		var got []int32
		for _, topic := range Revise(candidates, clusters, model.Extent{Creators: creators}) {
			got = append(got, topic.Mean[0].Index)
		}
		if !slices.Equal(got, want) {
			t.Errorf("with %d creators: kept %v, want %v", creators, got, want)
		}
	}
}

func TestAnEstablishedTopicIsBackedByThoseWhoReallyUseIt(t *testing.T) {
	c := Establish([]Use{
		{Creator: 7, Counts: model.Vector{{Index: 0, Value: 30}, {Index: 1, Value: 10}}, Share: 0.2},
		{Creator: 8, Counts: model.Vector{{Index: 0, Value: 2}}, Share: 0.001},
	}, model.Vector{{Index: 0, Value: 0.2}})
	if !slices.Equal(c.Backers, []int32{7}) || c.Tokens != 42 || c.Mean.At(0) <= c.Mean.At(1) || !c.Outline().Established {
		t.Errorf("got %+v", c)
	}
}

func TestATopicKeepsCompanyWithThoseInItsBooks(t *testing.T) {
	topics := make([]model.DCM, 4)
	FindCompany(topics, []model.Vector{
		{{Index: 0, Value: 0.5}}, {{Index: 0, Value: 0.375}}, {{Index: 0, Value: 0.125}}, {{Index: 1, Value: 1}},
	})
	if want := (model.Vector{{Index: 1, Value: 0.75}, {Index: 2, Value: 0.25}}); !slices.Equal(topics[0].Company, want) || len(topics[3].Company) > 0 {
		t.Errorf("got %v and %v, want %v and none", topics[0].Company, topics[3].Company, want)
	}
}
