package store

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/curation"
)

// editColumns are in the order of [curation.Edit]'s fields.
const editColumns = `id, batch, made_by, made_at, summary, kind, topic_id, book_id, other_id, key,
	yes, text, was, target_id, heading, confidence, undoes`

// EditsAfter returns the edits that were made after one, in order. Zero gives all.
func (s *Store) EditsAfter(ctx context.Context, id curation.EditID) ([]*curation.Edit, error) {
	edits, err := collect(ctx, s, pgx.RowToAddrOfStructByPos[curation.Edit],
		`SELECT `+editColumns+` FROM edits WHERE id > $1 ORDER BY id`, id)
	return edits, failed("read the edits", err)
}

// logOf returns the part of the log that bears on some kinds of edit.
func (s *Store) logOf(ctx context.Context, kinds ...curation.Kind) (*curation.Log, error) {
	edits, err := collect(ctx, s, pgx.RowToAddrOfStructByPos[curation.Edit],
		`SELECT `+editColumns+` FROM edits WHERE kind = ANY($1) OR kind = $2 ORDER BY id`, kinds, curation.KindUndo)
	return curation.NewLog(edits), failed("read the edits", err)
}

// Curation returns the present effect of the librarians' edits.
func (s *Store) Curation(ctx context.Context) (model.Curation, error) {
	log, err := s.logOf(ctx, curation.Shaping...)
	return log.Curation(), err
}

// AcceptedHeadings returns the standing acceptances of suggested headings for each
// book, oldest first. They are among its [model.Book.Headings], but not in its record.
func (s *Store) AcceptedHeadings(ctx context.Context) (map[model.BookID][]*curation.Edit, error) {
	log, err := s.logOf(ctx, curation.KindSuggestion)
	return log.Accepted(), err
}

// Curate runs fn in a transaction during which nobody else adds an edit.
func (s *Store) Curate(ctx context.Context, fn func(tx *Store) error) error {
	return s.Transact(ctx, func(tx *Store) error {
		if _, err := tx.db.Exec(ctx, `LOCK TABLE edits IN EXCLUSIVE MODE`); err != nil {
			return failed("lock the edits", err)
		}
		return fn(tx)
	})
}

// AppendEdits stores the last batch of a log and puts it into effect. Call it within
// [Store.Curate].
func (s *Store) AppendEdits(ctx context.Context, log *curation.Log, batch []*curation.Edit) error {
	var inserts pgx.Batch
	var books []model.BookID
	shaping := false
	for _, e := range batch {
		inserts.Queue(`INSERT INTO edits (`+editColumns+`)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17)`,
			e.ID, e.Batch, e.Who, e.When, e.Summary, e.Kind, e.Topic, e.Book, e.Other, e.Key,
			e.Yes, e.Text, e.Was, e.Target, e.Heading, e.Confidence, e.Undoes)
		if e.Kind == curation.KindUndo {
			e = log.Edit(e.Undoes)
		}
		if e.Kind == curation.KindSuggestion {
			books = append(books, e.Book)
		}
		shaping = shaping || slices.Contains(curation.Shaping, e.Kind)
	}
	err := failed("store edits", s.db.SendBatch(ctx, &inserts).Close())
	if err == nil && len(books) > 0 {
		err = s.putAccepted(ctx, books, log.Accepted())
	}
	if err == nil && shaping {
		err = s.Advance(ctx, PartCuration)
	}
	return err
}

// putAccepted gives books their accepted headings, and enters those that change in
// the catalogue's change log.
func (s *Store) putAccepted(ctx context.Context, books []model.BookID, accepted map[model.BookID][]*curation.Edit) error {
	revision, err := s.advanceBy(ctx, PartCatalogue, len(books))
	if err != nil {
		return err
	}
	var updates pgx.Batch
	for _, book := range books {
		headings := []model.Heading{}
		for _, e := range accepted[book] {
			headings = append(headings, e.Heading)
		}
		revision++
		updates.Queue(`UPDATE books SET accepted = $2, revision = $3, updated = now() WHERE id = $1 AND accepted <> $2`,
			book, headings, revision)
	}
	return failed("store accepted headings", s.db.SendBatch(ctx, &updates).Close())
}

// Reviews returns the part of the log that says which edits have had their decision
// after a publication.
func (s *Store) Reviews(ctx context.Context) (*curation.Log, error) {
	return s.logOf(ctx, curation.KindReview)
}
