package backup_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/polyshelf/polyshelf/library/backup"
	"github.com/polyshelf/polyshelf/library/librarytest"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/store"
	"github.com/polyshelf/polyshelf/store/storetest"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func save(t *testing.T, s *store.Store) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "library.backup")
	check(t, backup.Write(t.Context(), s, path))
	return path
}

// contents returns every row of every table, apart from the revisions.
func contents(t *testing.T, s *store.Store) []string {
	t.Helper()
	var rows []string
	check(t, s.View(t.Context(), func(tx *store.Store) error {
		schema, err := tx.Schema(t.Context())
		for _, table := range schema.Tables {
			var dump strings.Builder
			check(t, tx.Dump(t.Context(), table, &dump))
			for row := range strings.Lines(dump.String()) {
				if table.Name != "revisions" {
					rows = append(rows, table.Name+" "+row)
				}
			}
		}
		return err
	}))
	slices.Sort(rows)
	return rows
}

func TestRestoreGivesTheSameLibrary(t *testing.T) {
	t.Parallel()
	ctx, original, restored := t.Context(), librarytest.Sample(t), librarytest.New(t)
	storetest.PutBook(t, original.Store, "gone", model.Record{Title: "Tab\t, break\n and \\."}, "\\.\n")
	check(t, original.Withdraw(ctx, "admin", "gone", true))
	lastImport, err := original.Store.NewImport(ctx, time.Hour)
	check(t, err)
	path := save(t, original.Store)
	if info, err := os.Stat(path); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("others can read the backup: %v, %v", info, err)
	}

	_, err = restored.Snapshot(ctx) // As a running site would have.
	check(t, err)
	check(t, backup.Restore(ctx, restored.Store, path))
	if !slices.Equal(contents(t, restored.Store), contents(t, original.Store)) {
		t.Error("the restored library differs")
	}
	if s, err := restored.Snapshot(ctx); err != nil || len(s.Books) == 0 || s.Book("gone") != nil || s.Model == nil {
		t.Errorf("the site does not show the restored library: %v", err)
	}
	if next, err := restored.Store.NewImport(ctx, time.Hour); err != nil || next <= lastImport {
		t.Errorf("the counters start again: %d, %v", next, err)
	}
	if err := backup.Restore(ctx, restored.Store, path); !errors.Is(err, model.ErrConflict) {
		t.Errorf("restoring into a library with books: %v", err)
	}
}

func TestBackupDuringChangesIsConsistent(t *testing.T) {
	t.Parallel()
	original, restored := storetest.New(t), storetest.New(t)
	stop, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		for n := 0; ; n++ {
			select {
			case <-stop:
				return
			default:
				storetest.PutBook(t, original, fmt.Sprint(n), model.Record{}, "one", "two")
			}
		}
	}()
	path := save(t, original)
	close(stop)
	<-stopped

	// Pages without their book would break a foreign key.
	check(t, backup.Restore(t.Context(), restored, path))
	books, err := restored.Books(t.Context())
	check(t, err)
	if revision, err := restored.Revision(t.Context()); err != nil || revision.Catalogue != int64(len(books)) {
		t.Errorf("%d books at revision %+v: %v", len(books), revision, err)
	}
}

func TestDamagedBackupChangesNothing(t *testing.T) {
	t.Parallel()
	original, target := storetest.New(t), storetest.New(t)
	storetest.PutBook(t, original, "bees", model.Record{Title: "Bees"}, "The queen flies.")
	path := save(t, original)
	whole, err := os.ReadFile(path)
	check(t, err)
	before := contents(t, target)
	for name, data := range map[string][]byte{
		"empty":     nil,
		"cut short": whole[:len(whole)/2],
		"altered":   bytes.Replace(whole, []byte("queen"), []byte("drone"), 1),
	} {
		check(t, os.WriteFile(path, data, 0o600))
		if err := backup.Restore(t.Context(), target, path); err == nil || !strings.Contains(err.Error(), path) {
			t.Errorf("%s: the error is %v", name, err)
		}
		if !slices.Equal(contents(t, target), before) {
			t.Fatalf("%s: the library changed", name)
		}
	}
}

func TestBackupReplacesOnlyABackup(t *testing.T) {
	t.Parallel()
	s := storetest.New(t)
	path := save(t, s)
	check(t, backup.Write(t.Context(), s, path))
	check(t, os.WriteFile(path, []byte("a manuscript"), 0o600))
	if err := backup.Write(t.Context(), s, path); !errors.Is(err, model.ErrConflict) {
		t.Errorf("the error is %v", err)
	}
	if files, err := os.ReadDir(filepath.Dir(path)); err != nil || len(files) != 1 {
		t.Errorf("left behind: %v, %v", files, err)
	}
}
