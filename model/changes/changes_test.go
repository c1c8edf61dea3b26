package changes_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/changes"
)

type ids = []model.TopicID

func topic(id model.TopicID, words string) model.Topic {
	t := model.Topic{ID: id, Name: words, Quality: model.Quality{Coherence: float32(id) / 8}}
	for word := range strings.FieldsSeq(words) {
		t.Words = append(t.Words, model.WordWeight{Word: word})
	}
	return t
}

var (
	older = &model.Model{Topics: []model.Topic{
		topic(1, "bees hive"), topic(2, "canal ship"), topic(3, "horse"), topic(4, "saddle"), topic(5, "thee thou"),
	}}
	newer = &model.Model{
		Topics: []model.Topic{topic(1, "bees hive"), topic(2, "canal lock"), topic(3, "horse saddle"), topic(6, "navy"), topic(7, "bread")},
		Successions: []model.Succession{
			{Topic: 1, Successors: ids{1}}, {Topic: 2, Successors: ids{2, 6}},
			{Topic: 3, Successors: ids{3}}, {Topic: 4, Successors: ids{3}}, {Topic: 5},
		},
	}
	// sibling was trained without knowledge of newer.
	sibling = &model.Model{Topics: []model.Topic{topic(8, "Bees honey"), topic(9, "bread yeast")}}
)

func TestSuccessions(t *testing.T) {
	for name, c := range map[string]struct {
		from, to *model.Model
		want     map[model.TopicID]ids
	}{
		"forward":   {older, newer, map[model.TopicID]ids{1: {1}, 2: {2, 6}, 3: {3}, 4: {3}, 5: nil}},
		"rollback":  {newer, older, map[model.TopicID]ids{1: {1}, 2: {2}, 3: {3}, 6: {2}, 7: nil}},
		"unrelated": {newer, sibling, map[model.TopicID]ids{1: {8}, 2: nil, 3: nil, 6: nil, 7: {9}}},
	} {
		got := make(map[model.TopicID]ids)
		for _, s := range changes.Successions(c.from, c.to) {
			got[s.Topic] = s.Successors
		}
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func TestCompare(t *testing.T) {
	c := changes.Compare(older, newer, map[model.TopicID]model.TopicEdits{
		1: {Name: "Beekeeping"},
		2: {ScopeNote: "Waterways"},
		3: {MergedInto: 5},
		4: {FormerNames: []string{"Tack"}},
		5: {Visibility: model.VisibilityHidden},
	})
	got := map[string]ids{"new": {c.New[0].ID}}
	for name, list := range map[string][]changes.Change{
		"kept": c.Kept, "split": c.Split, "merged": c.Merged, "retired": c.Retired, "carried": c.Carried, "undecided": c.Undecided,
	} {
		for _, change := range list {
			got[name] = append(got[name], change.Topic.ID)
		}
	}
	want := map[string]ids{
		"kept": {1, 3}, "split": {2}, "merged": {4}, "retired": {5}, "new": {7}, "carried": {1}, "undecided": {2, 3, 5},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if want := (changes.Figures{Sound: 5, Coherence: 3.0 / 8}); c.Before != want {
		t.Errorf("got %+v, want %+v", c.Before, want)
	}
}
