package library_test

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/polyshelf/polyshelf/ingest/sample"
	"github.com/polyshelf/polyshelf/library/librarytest"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/store/storetest"
)

func TestBooksShelvedTogetherFindTheirEditions(t *testing.T) {
	t.Parallel()
	lib, ctx := librarytest.Sample(t), t.Context()
	before := currentSnapshot(t, lib)
	names, err := fs.Glob(sample.Files, "*.txt")
	if err != nil {
		t.Fatal(err)
	}
	booklet, err := fs.ReadFile(sample.Files, names[0])
	if err != nil {
		t.Fatal(err)
	}
	for _, key := range []string{"scan", "rescan"} {
		storetest.PutBook(t, lib.Store, key, model.Record{Language: "en"}, strings.Split(string(booklet)+key, "\f")...)
	}
	if n, err := lib.Jobs.Shelve(ctx); err != nil || n != 2 {
		t.Fatalf("shelved %d: %v", n, err)
	}
	snapshot := currentSnapshot(t, lib)
	if b := before.Books[0]; len(snapshot.Book(b.Key).Holdings) != len(b.Holdings) {
		t.Error("shelving changed the topics of an older book")
	}
	// Its editions are the booklet and the other scan.
	if b := snapshot.Book("scan"); !b.Late || len(b.Editions) != 2 || len(snapshot.Shelves(b)) == 0 {
		t.Errorf("late: %t; editions: %+v; %d shelves", b.Late, b.Editions, len(snapshot.Shelves(b)))
	}
}
