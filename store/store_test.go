package store_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/jackc/pgx/v5"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/store"
	"github.com/polyshelf/polyshelf/store/storetest"
)

func TestProcessesMayMigrateTogether(t *testing.T) {
	t.Parallel()
	url := storetest.URLFrom(t, "unmigrated", func(string) {})
	ids := make([]string, 4)
	var opening sync.WaitGroup
	for i := range ids {
		opening.Go(func() {
			s, err := store.Open(t.Context(), url)
			if err != nil {
				t.Error(err)
				return
			}
			defer s.Close()
			ids[i] = s.LibraryID()
		})
	}
	opening.Wait()
	if ids[0] == "" || len(slices.Compact(ids)) != 1 {
		t.Errorf("the library's ids are %q", ids)
	}
}

func TestNewerDatabaseIsRefused(t *testing.T) {
	t.Parallel()
	s := storetest.New(t)
	if _, err := s.Pool().Exec(t.Context(), `INSERT INTO goose_db_version (version_id, is_applied) VALUES (99999, true)`); err != nil {
		t.Fatal(err)
	}
	if _, err := store.Open(t.Context(), s.Pool().Config().ConnString()); err == nil || !strings.Contains(err.Error(), "newer Polyshelf") {
		t.Errorf("the error is %v", err)
	}
}

// On a Unix socket these settings read as 0 whatever they are, so this asks for their source.
func TestConnectionsLimitTheirSilence(t *testing.T) {
	t.Parallel()
	var set int
	err := storetest.New(t).Pool().QueryRow(t.Context(),
		`SELECT count(*) FROM pg_settings WHERE name LIKE 'tcp%' AND source = 'session'`).Scan(&set)
	if set != 4 {
		t.Errorf("%d of TCP's settings are made: %v", set, err)
	}
}

func TestChangeLogMissesNothing(t *testing.T) {
	t.Parallel()
	s := storetest.New(t)
	const writers, booksEach = 4, 10
	var writing sync.WaitGroup
	for w := range writers {
		writing.Go(func() {
			for b := range booksEach {
				storetest.PutBook(t, s, fmt.Sprint(w, "-", b), model.Record{Title: "A book"}, "word")
			}
		})
	}
	done := make(chan struct{})
	go func() { writing.Wait(); close(done) }()

	seen, position := map[string]bool{}, int64(0)
	for last := false; !last; {
		select {
		case <-done:
			last = true
		default:
		}
		changes, err := s.Changes(t.Context(), position, writers*booksEach)
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range changes {
			seen[c.Book.Key], position = true, c.Revision
		}
	}
	if revision, err := s.Revision(t.Context()); err != nil || len(seen) != writers*booksEach || revision.Catalogue != position {
		t.Errorf("saw %d books up to %d of %+v: %v", len(seen), position, revision, err)
	}
}

func TestSchemaHasEveryTable(t *testing.T) {
	t.Parallel()
	s := storetest.New(t)
	schema, err := s.Schema(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	rows, _ := s.Pool().Query(t.Context(), `
		SELECT tablename FROM pg_tables
		WHERE schemaname = current_schema AND tablename NOT IN ('library', 'goose_db_version')
		  AND (tablename = 'river_job' OR tablename NOT LIKE 'river%') ORDER BY 1`)
	want, err := pgx.CollectRows(rows, pgx.RowTo[string])
	var got []string
	for _, table := range schema.Tables {
		got = append(got, table.Name)
	}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("a backup would not hold the right tables: %v\n%s", err, diff)
	}
}
