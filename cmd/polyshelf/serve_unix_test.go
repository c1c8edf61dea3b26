//go:build unix

package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/polyshelf/polyshelf/library/librarytest"
	"github.com/polyshelf/polyshelf/store/storetest"
)

// This test alone uses private databases, as a user does by default.
func TestCommandsShareALibraryWithServe(t *testing.T) {
	t.Parallel()
	data := storetest.Dir(t)
	term := terminal{t, []string{"POLYSHELF_DATA=" + data}}
	serve, site := term.serve(folderOf(t, map[string]string{"first.txt": booklet(t, 0)}))
	t.Cleanup(func() { term.try("backup", filepath.Join(t.TempDir(), "last")) }) // Stops a server that a failure left.
	eventually(t, "the first book", func() bool { return strings.Contains(pageAt(t, site+"/books"), "/books/first") })

	term.run("import", folderOf(t, map[string]string{"second.txt": "A treatise on the zymurgy of small beer."}))
	mustMatch(t, pageAt(t, site+"/books"), `/books/second`)
	mustMatch(t, term.run("search", "zymurgy"), `second`)
	file := filepath.Join(t.TempDir(), "library.backup")
	mustMatch(t, term.run("backup", file), `2 books`)

	// The Postgres that a killed process started is taken over by the next.
	_, _ = serve.Process.Kill(), serve.Wait()
	serve, site = term.serve()
	mustMatch(t, pageAt(t, site+"/books"), `/books/second`)
	check(t, serve.Process.Signal(syscall.SIGTERM))
	check(t, serve.Wait())
	if _, err := os.Stat(filepath.Join(data, "postgres", "cluster", "postmaster.pid")); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("Postgres outlived its last user: %v", err)
	}

	restored := newTerminal(t, storetest.URL(t))
	mustMatch(t, restored.run("restore", file), `2 books`)
	mustMatch(t, restored.run("search", "zymurgy"), `second`)
}

func TestSampleIsKeptFromOwnBooks(t *testing.T) {
	t.Parallel()
	url := storetest.URL(t)
	books := folderOf(t, map[string]string{"own.txt": booklet(t, 0)})
	newTerminal(t, url).run("import", books)

	term := terminal{t, []string{"POLYSHELF_DATABASE_URL=" + url}}
	for _, args := range [][]string{{"--sample", books}, {"--sample"}} {
		_, stderr, _ := term.try(append([]string{"serve", "--listen", "127.0.0.1:0"}, args...)...)
		mustMatch(t, stderr, `kept apart`)
	}
}

func TestOwnBooksAreKeptFromTheSample(t *testing.T) {
	t.Parallel()
	books := folderOf(t, map[string]string{"own.txt": booklet(t, 0)})
	term := terminal{t, []string{"POLYSHELF_DATABASE_URL=" + librarytest.SampleURL(t)}}
	for _, args := range [][]string{{"serve", "--listen", "127.0.0.1:0", books}, {"import", books}} {
		_, stderr, _ := term.try(args...)
		mustMatch(t, stderr, `kept apart`)
	}
}
