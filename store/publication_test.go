package store_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/store/storetest"
)

func TestTopicFatesThroughPublishingAndRollback(t *testing.T) {
	t.Parallel()
	type ids = []model.TopicID
	s, ctx := storetest.New(t), t.Context()
	publish := func(topics ids, successions ...model.Succession) model.ModelID {
		m := &model.Model{Successions: successions}
		for _, id := range topics {
			m.Topics = append(m.Topics, model.Topic{ID: id, Name: fmt.Sprint("Topic ", id)})
		}
		id := storetest.PutModel(t, s, m)
		if err := s.Publish(ctx, id); err != nil {
			t.Fatal(err)
		}
		return id
	}
	expect := func(fates map[model.TopicID]ids) {
		t.Helper()
		for id, want := range fates {
			fate, err := s.TopicFate(ctx, id)
			if err != nil || fate.Name != fmt.Sprint("Topic ", id) || !slices.Equal(fate.Successors, want) {
				t.Errorf("topic %d: got %+v, %v; want successors %v", id, fate, err, want)
			}
		}
	}
	rollBack := func(from model.ModelID, want error) {
		t.Helper()
		if err := s.RollBack(ctx, from); !errors.Is(err, want) {
			t.Fatalf("rolling back %d gave %v, want %v", from, err, want)
		}
	}

	first := publish(ids{1, 2})
	second := publish(ids{3, 4}, model.Succession{Topic: 1, Successors: ids{4, 3}}, model.Succession{Topic: 2})
	expect(map[model.TopicID]ids{1: {4, 3}, 2: nil, 3: {3}})
	third := publish(ids{3, 5, 6}, model.Succession{Topic: 3, Successors: ids{3, 6}}, model.Succession{Topic: 4, Successors: ids{5}})
	expect(map[model.TopicID]ids{1: {5, 3}, 2: nil, 3: {3}, 4: {5}})

	rollBack(third, nil)
	rollBack(third, model.ErrConflict)
	expect(map[model.TopicID]ids{1: {4, 3}, 4: {4}, 5: {4}, 6: {3}})
	rollBack(second, nil)
	expect(map[model.TopicID]ids{1: {1}, 2: {2}, 5: {1}, 6: {1}})
	rollBack(first, model.ErrConflict)

	if _, err := s.TopicFate(ctx, 7); !errors.Is(err, model.ErrNotFound) {
		t.Errorf("a topic that never was gave %v", err)
	}
	if err := s.Publish(ctx, 99); !errors.Is(err, model.ErrConflict) {
		t.Errorf("publishing a model that never was gave %v", err)
	}
}

func TestAnalysesAreOfPresentTextsOnly(t *testing.T) {
	t.Parallel()
	s, ctx := storetest.New(t), t.Context()
	kept := storetest.PutBook(t, s, "kept", model.Record{}, "bees")
	changed := storetest.PutBook(t, s, "changed", model.Record{}, "canals")
	reading := model.Reading{Versions: []model.Version{{Topic: 1, Words: []string{"hive"}}}}
	var analyses []model.Analysis
	for _, b := range []model.Book{kept, changed} {
		analyses = append(analyses, model.Analysis{
			Placement: model.Placement{Book: b.ID, Digest: b.Digest}, Profile: model.Profile{Book: b.ID},
			Reading: reading, Assignments: model.Assignments{Topics: []model.TopicID{1}, Slots: [][]byte{{1}}},
		})
	}
	id := storetest.PutModel(t, s, &model.Model{}, analyses...)
	storetest.PutBook(t, s, "changed", model.Record{}, "horses")

	readings, err := s.Readings(ctx, id, []model.BookID{changed.ID, kept.ID, 99})
	if diff := cmp.Diff([]model.Reading{{}, reading, {}}, readings); err != nil || diff != "" {
		t.Error(err, diff)
	}
	for book, want := range map[model.BookID]model.TopicID{kept.ID: 1, changed.ID: 0} {
		if got, err := s.Assignments(ctx, id, book); err != nil || got.At(0, 0) != want {
			t.Errorf("book %d: got %+v, %v", book, got, err)
		}
	}
	if profiles, err := s.Profiles(ctx, id); err != nil || len(profiles) != 1 || profiles[0].Book != kept.ID {
		t.Errorf("got profiles %+v, %v", profiles, err)
	}
	if books, err := s.Unshelved(ctx, id, "", 9); err != nil || len(books) != 1 || books[0].ID != changed.ID {
		t.Errorf("got unshelved %+v, %v", books, err)
	}
}
