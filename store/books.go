package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/blob"
)

// bookColumns gives a book the headings of its record, then those that librarians have accepted.
const bookColumns = `id, key, title, authors, year, language, headings || accepted, pages, words, digest, pagination,
	numbering, counts_only, added, updated`

// bookFields returns the destinations for bookColumns.
func bookFields(b *model.Book) []any {
	return []any{
		&b.ID, &b.Key, &b.Title, &b.Authors, &b.Year, &b.Language, &b.Headings, &b.Pages, &b.Words, &b.Digest,
		&b.Pagination, &b.Numbering, &b.CountsOnly, &b.Added, &b.Updated,
	}
}

func scanBook(row pgx.CollectableRow) (model.Book, error) {
	var b model.Book
	err := row.Scan(bookFields(&b)...)
	return b, err
}

// Books returns the books that have not been withdrawn, in order of key.
func (s *Store) Books(ctx context.Context) ([]model.Book, error) {
	books, err := collect(ctx, s, scanBook, `SELECT `+bookColumns+` FROM books WHERE NOT withdrawn ORDER BY key`)
	return books, failed("list the books", err)
}

// Record returns a book's full record, with any staff correction applied.
func (s *Store) Record(ctx context.Context, id model.BookID) (model.Record, error) {
	records, err := s.Records(ctx, []model.BookID{id})
	if err != nil {
		return model.Record{}, err
	}
	return records[0], nil
}

// Records is [Store.Record] for several books, in the same order.
func (s *Store) Records(ctx context.Context, ids []model.BookID) ([]model.Record, error) {
	records, err := collect(ctx, s, scanCorrectedRecord, `
		SELECT record, correction
		FROM unnest($1::bigint[]) WITH ORDINALITY AS wanted (id, position) JOIN books USING (id)
		ORDER BY position`, ids)
	if err == nil && len(records) < len(ids) {
		err = model.ErrNotFound
	}
	return records, failed("read records", err)
}

func scanCorrectedRecord(row pgx.CollectableRow) (model.Record, error) {
	var data []byte
	var correction model.Correction
	if err := row.Scan(&data, &correction); err != nil {
		return model.Record{}, err
	}
	record, err := blob.Decode[model.Record](data)
	return correction.Apply(record), err
}

// Change is an entry of the change log: a book as it now stands.
type Change struct {
	// Revision is the catalogue's [Revision] at the book's latest change.
	Revision  int64
	Book      model.Book
	Withdrawn bool
}

// Changes returns up to limit books that have changed since a catalogue revision,
// oldest change first. Each book appears once, at its latest change, so reading
// from 0 gives the whole catalogue. Revisions are given out in commit order: a
// reader that goes on from the last one it saw misses nothing.
func (s *Store) Changes(ctx context.Context, after int64, limit int) ([]Change, error) {
	changes, err := collect(ctx, s, func(row pgx.CollectableRow) (Change, error) {
		var c Change
		err := row.Scan(append(bookFields(&c.Book), &c.Revision, &c.Withdrawn)...)
		return c, err
	}, `SELECT `+bookColumns+`, revision, withdrawn FROM books WHERE revision > $1 ORDER BY revision LIMIT $2`, after, limit)
	return changes, failed("read the change log", err)
}

// WithdrawnBooks returns the books that have been withdrawn, in order of key.
func (s *Store) WithdrawnBooks(ctx context.Context) ([]model.Book, error) {
	books, err := collect(ctx, s, scanBook, `SELECT `+bookColumns+` FROM books WHERE withdrawn ORDER BY key`)
	return books, failed("list the withdrawn books", err)
}
