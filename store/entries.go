package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/blob"
)

// Entry is all that the catalogue holds on a book, apart from its text.
type Entry struct {
	// Book's title, authors, year, language and headings follow from the next two
	// fields, and are ignored when an entry is stored.
	model.Book
	// Imported is its record as the imported files give it.
	Imported   model.Record
	Correction model.Correction
	Withdrawn  bool
}

const entryColumns = bookColumns + `, record, correction, withdrawn`

func scanEntry(row pgx.CollectableRow) (*Entry, error) {
	var e Entry
	var record []byte
	err := row.Scan(append(bookFields(&e.Book), &record, &e.Correction, &e.Withdrawn)...)
	if err == nil {
		e.Imported, err = blob.Decode[model.Record](record)
	}
	return &e, err
}

// Entries returns the books, withdrawn or not, that have any of the IDs or keys, in
// no order.
func (s *Store) Entries(ctx context.Context, ids []model.BookID, keys []string) ([]*Entry, error) {
	entries, err := collect(ctx, s, scanEntry,
		`SELECT `+entryColumns+` FROM books WHERE id = ANY($1) OR key = ANY($2)`, ids, keys)
	return entries, failed("read catalogue entries", err)
}

// EditCatalogue runs fn in a transaction during which nobody else changes the
// catalogue.
func (s *Store) EditCatalogue(ctx context.Context, fn func(tx *Store) error) error {
	return s.Transact(ctx, func(tx *Store) error {
		if _, err := tx.db.Exec(ctx, `SELECT FROM revisions WHERE part = $1 FOR UPDATE`, PartCatalogue); err != nil {
			return failed("lock the catalogue", err)
		}
		return fn(tx)
	})
}

// LastIDs returns the highest IDs in use. Within [Store.EditCatalogue], those
// above them are the caller's to give out.
func (s *Store) LastIDs(ctx context.Context) (book model.BookID, accession AccessionID, err error) {
	err = s.db.QueryRow(ctx, `SELECT (SELECT coalesce(max(id), 0) FROM books), (SELECT coalesce(max(id), 0) FROM accessions)`).
		Scan(&book, &accession)
	return book, accession, failed("read the last IDs", err)
}

// PutEntries adds or replaces books and enters them in the change log. Call it
// within [Store.EditCatalogue].
func (s *Store) PutEntries(ctx context.Context, entries []*Entry) error {
	if len(entries) == 0 {
		return nil
	}
	revision, err := s.advanceBy(ctx, PartCatalogue, len(entries))
	if err != nil {
		return err
	}
	var batch pgx.Batch
	for _, e := range entries {
		record, err := blob.Encode(e.Imported)
		if err != nil {
			return err
		}
		revision++
		shown := e.Correction.Apply(e.Imported)
		batch.Queue(`
			INSERT INTO books (id, key, title, authors, year, language, headings, pages, words, digest, pagination,
				counts_only, record, correction, withdrawn, revision, numbering)
			VALUES ($1, $2, $3, coalesce($4, '{}'::text[]), $5, $6, coalesce($7, '[]'::jsonb), $8, $9, $10, $11,
				$12, $13, $14, $15, $16, coalesce($17, '[]'::jsonb))
			ON CONFLICT (id) DO UPDATE SET
				(title, authors, year, language, headings, pages, words, digest, pagination, counts_only, record,
					correction, withdrawn, revision, numbering, updated) =
				($3, excluded.authors, $5, $6, excluded.headings, $8, $9, $10, $11, $12, $13, $14, $15, $16,
					excluded.numbering, now())`,
			e.ID, e.Key, shown.Title, shown.Authors, shown.Year, shown.Language, shown.Headings, e.Pages, e.Words,
			e.Digest, e.Pagination, e.CountsOnly, record, e.Correction, e.Withdrawn, revision, e.Numbering)
	}
	return failed("store books", s.db.SendBatch(ctx, &batch).Close())
}

// AmendEntry changes the entry of the book with a key: its correction, or whether
// it is withdrawn.
func (s *Store) AmendEntry(ctx context.Context, key string, amend func(*Entry)) error {
	return s.EditCatalogue(ctx, func(tx *Store) error {
		entry, err := tx.Entry(ctx, key)
		if err != nil {
			return err
		}
		amend(entry)
		return tx.PutEntries(ctx, []*Entry{entry})
	})
}

// Entry returns the book with a key, withdrawn or not, or [model.ErrNotFound].
func (s *Store) Entry(ctx context.Context, key string) (*Entry, error) {
	entries, err := s.Entries(ctx, nil, []string{Storable(key)})
	if err != nil {
		return nil, err
	}
	if len(entries) == 0 {
		return nil, model.Errorf(model.ErrNotFound, "No book has the key %q.", key)
	}
	return entries[0], nil
}
