package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/blob"
)

// AccessionID identifies an [Accession]. Earlier ones have lower IDs.
type AccessionID int64

// Accession is an item that has been imported, as it was last seen at its source.
// Accessions are how an import knows what it has met before.
type Accession struct {
	ID AccessionID
	// Claim is the key that the item asked for. It and the next two fields are
	// those of [model.Item].
	Claim      string
	Identified bool
	Source     string
	// Book is the book whose text it brought, or 0 for a bare record.
	Book model.BookID
	// TextDigest is [model.Text.Digest], and PageChecksum covers all else on the
	// pages too. Sketch tells how alike two texts are.
	TextDigest, PageChecksum string
	Sketch                   []byte
	RecordDigest, Title      string
	// Rank is higher for a better kind of record, and Arrived is when the import
	// that first brought this record began.
	Rank    int
	Arrived time.Time
	// Names are the keys, file names and identifiers by which it is paired.
	Names []string
	// Describes lists the books that a bare record is paired with, in order of ID.
	Describes []model.BookID
	// Record is nil until [Store.FillRecords] has read it.
	Record *model.Record `db:"-"`
}

// AccessionsNamed returns the accessions that have any of the names.
func (s *Store) AccessionsNamed(ctx context.Context, names []string) ([]*Accession, error) {
	accessions, err := collect(ctx, s, pgx.RowToAddrOfStructByPos[Accession], `
		SELECT id, claim, identified, source, coalesce(book_id, 0), text_digest, page_checksum, sketch,
			record_digest, title, rank, arrived,
			array(SELECT name FROM accession_names WHERE accession_id = id ORDER BY name),
			array(SELECT p.book_id FROM pairings p WHERE accession_id = id ORDER BY p.book_id)
		FROM accessions
		WHERE id = ANY(array(SELECT accession_id FROM accession_names WHERE name = ANY($1)))
		ORDER BY id`, names)
	return accessions, failed("read accessions", err)
}

// FillRecords reads the records of those accessions that lack theirs.
func (s *Store) FillRecords(ctx context.Context, accessions []*Accession) error {
	var ids []AccessionID
	var lacking []*Accession
	for _, a := range accessions {
		if a.Record == nil {
			ids, lacking = append(ids, a.ID), append(lacking, a)
		}
	}
	blobs, err := collect(ctx, s, pgx.RowTo[[]byte], `
		SELECT (SELECT record FROM accessions a WHERE a.id = wanted.id)
		FROM unnest($1::bigint[]) WITH ORDINALITY AS wanted (id, position) ORDER BY position`, ids)
	for i := 0; i < len(blobs) && err == nil; i++ {
		lacking[i].Record, err = blob.Decode[*model.Record](blobs[i])
	}
	return failed("read imported records", err)
}

// PutAccessions adds or replaces accessions, which must have their records. Those
// replaced lose their pairings. Call it within [Store.EditCatalogue].
func (s *Store) PutAccessions(ctx context.Context, accessions []*Accession) error {
	var ids []AccessionID
	var rows, names [][]any
	for _, a := range accessions {
		record, err := blob.Encode(a.Record)
		if err != nil {
			return err
		}
		var book *model.BookID
		if a.Book != 0 {
			book = &a.Book
		}
		ids = append(ids, a.ID)
		rows = append(rows, []any{
			a.ID, a.Claim, a.Identified, a.Source, book, a.TextDigest, a.PageChecksum, a.Sketch,
			a.RecordDigest, a.Title, a.Rank, a.Arrived, record,
		})
		for _, name := range a.Names {
			names = append(names, []any{a.ID, name})
		}
	}
	err := replaceRows(ctx, s, "accessions", ids, rows, "id", "claim", "identified", "source", "book_id", "text_digest",
		"page_checksum", "sketch", "record_digest", "title", "rank", "arrived", "record")
	if err != nil {
		return err
	}
	return copyRows(ctx, s, "accession_names", names, "accession_id", "name")
}

// PutPairings stores which books some accessions describe.
func (s *Store) PutPairings(ctx context.Context, accessions []*Accession) error {
	var ids []AccessionID
	var rows [][]any
	for _, a := range accessions {
		ids = append(ids, a.ID)
		for _, book := range a.Describes {
			rows = append(rows, []any{a.ID, book})
		}
	}
	return replaceRows(ctx, s, "pairings", ids, rows, "accession_id", "book_id")
}

// UnmatchedRecords returns the records that describe no book, in order of key.
func (s *Store) UnmatchedRecords(ctx context.Context) ([]model.Outcome, error) {
	records, err := collect(ctx, s, func(row pgx.CollectableRow) (model.Outcome, error) {
		o := model.Outcome{Status: model.Waiting}
		err := row.Scan(&o.Key, &o.Title, &o.Source)
		return o, err
	}, `
		SELECT claim, min(title), min(source)
		FROM accessions
		WHERE book_id IS NULL AND NOT EXISTS (SELECT FROM pairings WHERE accession_id = id)
		GROUP BY claim, record_digest
		ORDER BY claim, record_digest`)
	return records, failed("list unmatched records", err)
}

// CountTexts counts the texts that came from sources with a prefix, and all others.
func (s *Store) CountTexts(ctx context.Context, prefix string) (within, others int, err error) {
	err = s.db.QueryRow(ctx, `
		SELECT count(*) FILTER (WHERE starts_with(source, $1)), count(*) FILTER (WHERE NOT starts_with(source, $1))
		FROM accessions WHERE book_id IS NOT NULL`, prefix).Scan(&within, &others)
	return within, others, failed("count texts", err)
}
