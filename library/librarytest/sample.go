package librarytest

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/polyshelf/polyshelf/jobs/importing"
	"github.com/polyshelf/polyshelf/library"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/store/storetest"
)

// Sample returns a library that holds the sample, trained and searchable.
func Sample(tb testing.TB) *library.Library {
	tb.Helper()
	lib := Open(tb, SampleURL(tb))
	check(tb, lib.Search.Sync(tb.Context()))
	return lib
}

// SampleURL returns the address of a database that holds the trained sample. It is
// a copy: the sample is trained again only when the code that makes it has changed.
func SampleURL(tb testing.TB) string {
	tb.Helper()
	ctx := tb.Context()
	version := storetest.Fingerprint(tb, "sample", sources(tb, "model", "ingest", "store", "jobs")...)
	return storetest.URLFrom(tb, version, func(url string) {
		lib, err := library.Open(ctx, library.Config{Data: tb.TempDir(), DatabaseURL: url})
		check(tb, err)
		defer func() { check(tb, lib.Close()) }()
		_, err = importing.Run(ctx, lib.Store, library.SampleItems(ctx), importing.Options{})
		check(tb, err)
		_, err = lib.Jobs.Train(ctx, model.RunOptions{Settings: model.Settings{Seed: 1}, Publish: true}, nil)
		check(tb, err)
	})
}

// sources returns some of the module's top folders.
func sources(tb testing.TB, names ...string) []fs.FS {
	tb.Helper()
	root, err := os.Getwd()
	check(tb, err)
	for ; root != filepath.Dir(root); root = filepath.Dir(root) {
		if _, err := os.Stat(filepath.Join(root, "go.mod")); err == nil {
			break
		}
	}
	trees := make([]fs.FS, len(names))
	for i, name := range names {
		trees[i] = os.DirFS(filepath.Join(root, name))
	}
	return trees
}
