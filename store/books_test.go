package store_test

import (
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/store"
	"github.com/polyshelf/polyshelf/store/storetest"
)

func TestBookRoundTrip(t *testing.T) {
	t.Parallel()
	s, ctx := storetest.New(t), t.Context()
	record := model.Record{
		Title: "Bees", Authors: []string{"Huber, François"}, Year: 1806, Publisher: "A press",
		Headings: []model.Heading{{Parts: []string{"Bees", "Behaviour"}, Kind: model.HeadingTopic}},
	}
	book := storetest.PutBook(t, s, "bees", record, "The queen flies.", "Drones follow.")

	if got, err := s.Record(ctx, book.ID); err != nil || !cmp.Equal(got, record) {
		t.Errorf("Record = %+v, %v", got, err)
	}
	if got, err := s.Books(ctx); err != nil || len(got) != 1 || got[0].Words != 5 || !cmp.Equal(got[0].Headings, record.Headings) {
		t.Errorf("Books = %+v, %v", got, err)
	}
	if got, err := s.Pages(ctx, book.ID, 2, 1<<40); err != nil || !cmp.Equal(got, []model.Page{{Text: "Drones follow."}}) {
		t.Errorf("Pages = %+v, %v", got, err)
	}
	scattered, err := s.PagesAt(ctx, []store.PageRef{{Book: book.ID, Number: 2}, {Book: book.ID, Number: 9}, {Book: book.ID, Number: 1}})
	if want := []model.Page{{Text: "Drones follow."}, {}, {Text: "The queen flies."}}; err != nil || !cmp.Equal(scattered, want) {
		t.Errorf("PagesAt = %+v, %v", scattered, err)
	}
	if got, err := s.Tokens(ctx, []string{"absent", book.Digest}); err != nil || got[0] != nil || got[1].Len() != 5 {
		t.Errorf("Tokens = %+v, %v", got, err)
	}
	if _, err := s.Record(ctx, book.ID+1); !errors.Is(err, model.ErrNotFound) {
		t.Errorf("Record of no book: %v", err)
	}
}

func TestAnImportsStatementsReadNoTableWhole(t *testing.T) {
	t.Parallel()
	s, ctx := storetest.New(t), t.Context()
	book := storetest.PutBook(t, s, "bees", model.Record{}, "The queen flies.")
	const scans = `SELECT sum(seq_scan) FROM pg_stat_xact_user_tables`
	var before, after int
	err := s.EditCatalogue(ctx, func(tx *store.Store) error {
		// With these statistics, reading a whole table looks cheapest.
		_, errAnalyse := tx.Tx().Exec(ctx, `ANALYZE books, pages, accessions, accession_names, pairings`)
		errBefore := errors.Join(tx.UseIndexes(ctx), tx.Tx().QueryRow(ctx, scans).Scan(&before))
		_, errEntries := tx.Entries(ctx, []model.BookID{book.ID}, []string{"wasps"})
		_, errNamed := tx.AccessionsNamed(ctx, []string{"key:bees"})
		errPages := tx.PutPages(ctx, map[model.BookID][]model.Page{book.ID: {{Text: "Drones follow."}}})
		return errors.Join(errAnalyse, errBefore, errEntries, errNamed, errPages, tx.Tx().QueryRow(ctx, scans).Scan(&after))
	})
	if err != nil || after != before {
		t.Errorf("%d tables were read whole: %v", after-before, err)
	}
}
