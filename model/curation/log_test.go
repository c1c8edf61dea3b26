package curation_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/curation"
)

var learned = &model.Model{Topics: []model.Topic{
	{ID: 1, Name: "Canals", Candidates: []string{"Locks"}},
	{ID: 2, Name: "Bees", Candidates: []string{"Hives"}},
	{ID: 3, Name: "bees", Flaw: model.FlawDebris},
}}

func snapshotOf(log *curation.Log) *collection.Snapshot {
	return collection.New(collection.Contents{Model: learned, Curation: log.Curation()})
}

func with(log *curation.Log, edits ...curation.Edit) *curation.Log {
	return log.With("librarian", time.Time{}, edits)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func rename(log *curation.Log, id model.TopicID, name string) *curation.Log {
	return with(log, must(curation.Rename(snapshotOf(log).Topic(id), name)))
}

func TestUndoingAnEditIsAsIfItWasNeverMade(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		log := curation.NewLog(nil)
		for range rapid.IntRange(1, 12).Draw(t, "edits") {
			log = with(log, curation.Edit{
				Matter: curation.Matter{
					Kind:  rapid.SampledFrom(curation.Shaping).Draw(t, "kind"),
					Topic: model.TopicID(rapid.IntRange(1, 2).Draw(t, "topic")),
				},
				Yes: rapid.Bool().Draw(t, "yes"), Text: rapid.SampledFrom([]string{"a", "b", "c"}).Draw(t, "text"),
			})
		}
		undone := rapid.SampledFrom(log.Edits).Draw(t, "undone")
		var rest []*curation.Edit
		for _, e := range log.Edits {
			if e != undone {
				rest = append(rest, e)
			}
		}
		got, want := with(log, must(curation.Undo(undone))), curation.NewLog(rest)
		if diff := cmp.Diff(want.Curation(), got.Curation()); diff != "" {
			t.Fatal(diff)
		}
		if got.On(undone.Matter) != want.On(undone.Matter) {
			t.Fatal("another edit stands")
		}
	})
}

func TestOldNamesAreKept(t *testing.T) {
	log := rename(rename(rename(curation.NewLog(nil), 1, "Waterways"), 1, " Inland\nnavigation "), 1, "Waterways")
	want := model.TopicEdits{Name: "Waterways", FormerNames: []string{"Canals", "Inland navigation"}}
	if diff := cmp.Diff(want, log.Curation().Topics[1]); diff != "" {
		t.Error(diff)
	}
}

func TestAFormSentTwiceCountsOnce(t *testing.T) {
	words := must(curation.Block("Thee, thee; THOU"))
	log := with(with(curation.NewLog(nil), words...), words...)
	undo := must(curation.Undo(log.Edit(1)))
	log = with(with(log, undo), undo)
	if got := log.Curation().BlockedWords; log.Last() != 3 || !cmp.Equal(got, []string{"thou"}) || len(log.Batch(1)) != 2 {
		t.Errorf("%d edits block %q", log.Last(), got)
	}
}

func TestNoTwoVisibleTopicsShareAName(t *testing.T) {
	empty := curation.NewLog(nil)
	s := snapshotOf(empty)
	renamed := rename(empty, 1, "Waterways")
	nameReused := rename(renamed, 2, "Canals")
	merged := with(empty, must(curation.Merge(s.Topic(2), s.Topic(1))))
	for name, c := range map[string]struct {
		before, after *curation.Log
		refused       bool
	}{
		"a free name":             {empty, renamed, false},
		"its own name":            {empty, rename(empty, 2, "Bees"), false},
		"a learned name":          {empty, rename(empty, 1, "BÉES."), true},
		"a librarian's name":      {renamed, rename(renamed, 2, "waterways"), true},
		"a name that was freed":   {renamed, nameReused, false},
		"a merged topic's name":   {merged, rename(merged, 1, "Bees"), false},
		"a hidden topic may":      {empty, rename(empty, 3, "Canals"), false},
		"showing a namesake":      {empty, with(empty, curation.SetVisible(s.Topic(3), true)), true},
		"blocking a learned name": {empty, with(empty, must(curation.Block("canals"))...), false},
		"blocking a given name":   {renamed, with(renamed, must(curation.Block("waterways"))...), true},
	} {
		if err := curation.CheckNames(snapshotOf(c.before), c.after.Curation()); errors.Is(err, model.ErrConflict) != c.refused {
			t.Errorf("%s: %v", name, err)
		}
	}
	// An undoing or a retraining may bring back a learned name that has been given away.
	if got := snapshotOf(with(nameReused, must(curation.Undo(nameReused.Edit(1))))).Topic(1).Name; got != "Locks" {
		t.Errorf("the learned name gave way to %q", got)
	}
}

func TestUnfitNamesAreRefused(t *testing.T) {
	for _, name := range []string{"", " \t", "?!", strings.Repeat("é", curation.MaxName+1)} {
		if _, err := curation.Rename(snapshotOf(curation.NewLog(nil)).Topic(1), name); !errors.Is(err, model.ErrInvalid) {
			t.Errorf("%q: %v", name, err)
		}
	}
}
