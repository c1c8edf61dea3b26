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
		for _, topic := range Revise(candidates, clusters, creators) {
			got = append(got, topic.Mean[0].Index)
		}
		if !slices.Equal(got, want) {
			t.Errorf("with %d creators: kept %v, want %v", creators, got, want)
		}
	}
}
