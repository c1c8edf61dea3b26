package library_test

import (
	"errors"
	"slices"
	"sync"
	"testing"

	"github.com/polyshelf/polyshelf/library"
	"github.com/polyshelf/polyshelf/library/librarytest"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/store"
	"github.com/polyshelf/polyshelf/store/storetest"
)

func currentSnapshot(t *testing.T, lib *library.Library) *collection.Snapshot {
	t.Helper()
	s, err := lib.Snapshot(t.Context())
	if err != nil {
		t.Error(err)
	}
	return s
}

func TestSnapshotFollowsAnotherProcess(t *testing.T) {
	t.Parallel()
	url := storetest.URL(t)
	reader, writer := librarytest.Open(t, url), librarytest.Open(t, url).Store
	empty := currentSnapshot(t, reader)

	storetest.PutBook(t, writer, "bees", model.Record{Title: "Bess"}, "hive")
	storetest.PutBook(t, writer, "canals", model.Record{Title: "Canals"}, "lock")
	first := currentSnapshot(t, reader)

	storetest.PutBook(t, writer, "bees", model.Record{Title: "Bees"}, "hive")
	if err := writer.AmendEntry(t.Context(), "canals", func(e *store.Entry) { e.Withdrawn = true }); err != nil {
		t.Fatal(err)
	}
	second := currentSnapshot(t, reader)

	if len(empty.Books) != 0 || len(first.Books) != 2 || first.Book("bees").Title != "Bess" {
		t.Error("an earlier snapshot has changed")
	}
	if len(second.Books) != 1 || second.Book("bees").Title != "Bees" {
		t.Errorf("the snapshot is stale: %+v", second.Books)
	}
}

func TestSnapshotIsBuiltOnce(t *testing.T) {
	t.Parallel()
	lib := librarytest.New(t)
	storetest.PutBook(t, lib.Store, "bees", model.Record{Title: "Bees"}, "hive")
	snapshots := make([]*collection.Snapshot, 8)
	var readers sync.WaitGroup
	for i := range snapshots {
		readers.Go(func() { snapshots[i] = currentSnapshot(t, lib) })
	}
	readers.Wait()
	if n := len(slices.Compact(append(snapshots, currentSnapshot(t, lib)))); n != 1 {
		t.Errorf("%d snapshots were built", n)
	}
}

func TestSnapshotOfTheSample(t *testing.T) {
	t.Parallel()
	lib := librarytest.Sample(t)
	before := currentSnapshot(t, lib)
	if len(before.Books) == 0 || before.Model == nil {
		t.Fatalf("the sample has %d books, or is untrained", len(before.Books))
	}
	storetest.PutBook(t, lib.Store, "new", model.Record{Title: "New"}, "word")
	if currentSnapshot(t, lib).Model != before.Model {
		t.Error("a new book made the model be read again")
	}

	preview, err := lib.SnapshotOf(t.Context(), before.Model.ID)
	if err != nil || len(preview.Books) != len(before.Books)+1 || len(preview.Topics) != len(before.Topics) {
		t.Fatalf("SnapshotOf: %v", err)
	}
	if _, err := lib.SnapshotOf(t.Context(), before.Model.ID+1); !errors.Is(err, model.ErrNotFound) {
		t.Errorf("SnapshotOf no model: %v", err)
	}
	lexicon, err := lib.Lexicon(t.Context(), before)
	if again, _ := lib.Lexicon(t.Context(), preview); err != nil || lexicon == nil || again != lexicon {
		t.Errorf("the lexicon was not kept: %v", err)
	}
}
