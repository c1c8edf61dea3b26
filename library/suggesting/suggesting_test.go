package suggesting_test

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/polyshelf/polyshelf/ingest"
	"github.com/polyshelf/polyshelf/jobs/importing"
	"github.com/polyshelf/polyshelf/library/librarytest"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/suggestion"
	"github.com/polyshelf/polyshelf/store"
)

const newBook = `{"id": "apiary", "title": "The apiary", "subjects": ["Honey"], "text": "The bees of the hive make honey and wax."}`

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestSuggestionsFollowTheCatalogue(t *testing.T) {
	lib, ctx := librarytest.Sample(t), t.Context()
	snapshot, err := lib.Snapshot(ctx)
	check(t, err)
	first, err := lib.Suggestions.Current(ctx, snapshot)
	check(t, err)
	if e := first.Evaluation; e.Suggested.NDCG < 0.8 {
		t.Errorf("on the sample they score %+v", e.Suggested)
	}

	path := filepath.Join(t.TempDir(), "new.jsonl")
	check(t, os.WriteFile(path, []byte(newBook), 0o600))
	_, err = importing.Run(ctx, lib.Store, ingest.Walk(ctx, []string{path}), importing.Options{})
	check(t, err)
	_, err = lib.Jobs.Shelve(ctx)
	check(t, err)
	snapshot, err = lib.Snapshot(ctx)
	check(t, err)
	set, current, err := lib.Suggestions.Latest(ctx, snapshot)
	if check(t, err); current || set.Stamp != first.Stamp {
		t.Fatalf("want the earlier suggestions, marked as such; current is %t", current)
	}

	working, stop := context.WithTimeout(ctx, time.Minute)
	stopped := make(chan error)
	go func() { stopped <- lib.Work(working) }()
	defer func() {
		stop()
		check(t, <-stopped)
	}()
	for !current {
		time.Sleep(50 * time.Millisecond)
		set, current, err = lib.Suggestions.Latest(working, snapshot)
		check(t, err)
	}
	if len(set.For(snapshot, snapshot.Book("apiary"))) == 0 {
		t.Error("the new book has no suggestions")
	}
	for _, suggestions := range set.Books {
		if slices.ContainsFunc(suggestions, func(s suggestion.Suggestion) bool { return s.Subject == "honey" }) {
			return
		}
	}
	t.Error("no book is offered the new heading")
}

func TestOvertakenSuggestionsAreKeptUnlessNewerOnesAre(t *testing.T) {
	lib, ctx := librarytest.Sample(t), t.Context()
	var snapshots []*collection.Snapshot
	for range 3 {
		snapshot, err := lib.Snapshot(ctx)
		check(t, err)
		check(t, lib.Store.AmendEntry(ctx, snapshot.Books[0].Key, func(e *store.Entry) { e.Withdrawn = true }))
		snapshot, err = lib.Snapshot(ctx)
		check(t, err)
		snapshots = append(snapshots, snapshot)
	}
	for _, step := range []struct{ made, kept int }{{0, 0}, {2, 2}, {1, 2}} {
		_, err := lib.Suggestions.Current(ctx, snapshots[step.made])
		check(t, err)
		_, kept, err := lib.Suggestions.Latest(ctx, snapshots[step.kept])
		if check(t, err); !kept {
			t.Errorf("after those of snapshot %d were made, those of %d are not stored", step.made, step.kept)
		}
	}
}
