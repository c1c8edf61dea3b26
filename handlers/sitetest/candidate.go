package sitetest

import (
	"errors"
	"testing"

	"github.com/polyshelf/polyshelf/library/curating"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/curation"
	"github.com/polyshelf/polyshelf/store/storetest"
)

// HoldCandidate gives an empty library a live model, whose four topics have each been
// renamed and annotated, and a candidate from run 2. That splits topic 1 into 5 and 6,
// splits 7 off topic 2, retires 3 and keeps 4.
func (s *Site) HoldCandidate(t testing.TB) {
	t.Helper()
	db := s.Library.Store
	live := storetest.PutModel(t, db, &model.Model{
		Topics: []model.Topic{{ID: 1, Name: "Sailing"}, {ID: 2, Name: "Baking"}, {ID: 3, Name: "Kites"}, {ID: 4, Name: "Bees"}},
	})
	if err := db.Publish(t.Context(), live); err != nil {
		t.Fatal(err)
	}
	if _, err := curating.NewDesk(s.Library).Record(t.Context(), "librarian", editEveryTopic); err != nil {
		t.Fatal(err)
	}
	storetest.PutModel(t, db, &model.Model{
		Topics: []model.Topic{{ID: 2, Name: "Bread"}, {ID: 4, Name: "Bees"}, {ID: 5, Name: "Ships"}, {ID: 6, Name: "Boats"}, {ID: 7, Name: "Ovens"}},
		Successions: []model.Succession{
			{Topic: 1, Successors: []model.TopicID{5, 6}}, {Topic: 2, Successors: []model.TopicID{2, 7}}, {Topic: 3},
		},
	})
}

func editEveryTopic(s *collection.Snapshot, _ *curation.Log) (edits []curation.Edit, err error) {
	for _, topic := range s.Topics {
		name, errName := curation.Rename(topic, "Our "+topic.Name)
		note, errNote := curation.Annotate(topic, "A note on "+topic.Name)
		edits, err = append(edits, name, note), errors.Join(err, errName, errNote)
	}
	return edits, err
}
