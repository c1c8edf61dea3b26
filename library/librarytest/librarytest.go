// Package librarytest opens libraries for tests, each with a database of its own.
package librarytest

import (
	"testing"

	"github.com/polyshelf/polyshelf/library"
	"github.com/polyshelf/polyshelf/store/storetest"
)

// New returns an empty library that lasts as long as the test.
func New(tb testing.TB) *library.Library {
	tb.Helper()
	return Open(tb, storetest.URL(tb))
}

// Open returns the library in a database, with a search index of its own. It lasts
// as long as the test.
func Open(tb testing.TB, url string) *library.Library {
	tb.Helper()
	lib, err := library.Open(tb.Context(), library.Config{Data: tb.TempDir(), DatabaseURL: url})
	check(tb, err)
	tb.Cleanup(func() { check(tb, lib.Close()) })
	return lib
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
