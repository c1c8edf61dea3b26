package lineage_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/lineage"
)

// lexicon has a topic for each string, even over its letters.
func lexicon(topics ...string) *model.Lexicon {
	l := new(model.Lexicon)
	l.Vocabulary.Words = slices.Compact(slices.Sorted(strings.SplitSeq(strings.Join(topics, ""), "")))
	for i, topic := range topics {
		var mean model.Accumulator
		for letter := range strings.SplitSeq(topic, "") {
			word, _ := l.Vocabulary.Find(letter)
			mean.Add(word, 1/float32(len(topic)))
		}
		l.Topics, l.DCMs = append(l.Topics, model.TopicID(i+1)), append(l.DCMs, model.DCM{Mean: mean.Take()})
	}
	return l
}

func TestTopicsAreKeptSplitMergedAndRetired(t *testing.T) {
	old := &model.Model{Topics: []model.Topic{{ID: 1}, {ID: 2}, {ID: 3}, {ID: 4}, {ID: 5}}}
	ids, successions := lineage.Match(old, lexicon("abcd", "efghij", "klmn", "opq", "rst"), lexicon("xyz", "klmnopq", "efgh", "ij", "abcd"), 10)
	if want := []model.TopicID{10, 3, 2, 11, 1}; !slices.Equal(ids, want) {
		t.Errorf("got IDs %v, want %v", ids, want)
	}
	want := []model.Succession{
		{Topic: 1, Successors: []model.TopicID{1}},
		{Topic: 2, Successors: []model.TopicID{2, 11}},
		{Topic: 3, Successors: []model.TopicID{3}},
		{Topic: 4, Successors: []model.TopicID{3}},
		{Topic: 5},
	}
	if diff := cmp.Diff(want, successions); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}
