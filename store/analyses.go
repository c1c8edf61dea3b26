package store

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/blob"
)

// currentAnalyses are those of the texts that books have now.
const currentAnalyses = `(analyses JOIN books ON id = book_id AND books.digest = analyses.digest AND NOT withdrawn)`

// Placements returns every placement that a model has, in order of key. Some may
// be of withdrawn books, or of texts that have changed since.
func (s *Store) Placements(ctx context.Context, id model.ModelID) ([]model.Placement, error) {
	placements, err := collectBlobs[model.Placement](ctx, s, `
		SELECT placement FROM analyses JOIN books ON id = book_id WHERE model_id = $1 ORDER BY key`, id)
	return placements, failed("read placements", err)
}

// LatePlacements is [Store.Placements] for the books that were shelved after training.
// The others never change, though a late one may replace them.
func (s *Store) LatePlacements(ctx context.Context, id model.ModelID) ([]model.Placement, error) {
	placements, err := collectBlobs[model.Placement](ctx, s, `
		SELECT placement FROM analyses JOIN books ON id = book_id WHERE model_id = $1 AND late ORDER BY key`, id)
	return placements, failed("read late placements", err)
}

// Profiles returns the profiles of the books that a model was trained on, in order
// of key. It leaves out those that have since been changed or withdrawn.
func (s *Store) Profiles(ctx context.Context, id model.ModelID) ([]model.Profile, error) {
	return s.profiles(ctx, id, false)
}

// LateProfiles is [Store.Profiles] for the books that were shelved after training.
func (s *Store) LateProfiles(ctx context.Context, id model.ModelID) ([]model.Profile, error) {
	return s.profiles(ctx, id, true)
}

func (s *Store) profiles(ctx context.Context, id model.ModelID, late bool) ([]model.Profile, error) {
	profiles, err := collectBlobs[model.Profile](ctx, s, `
		SELECT profile FROM `+currentAnalyses+` WHERE model_id = $1 AND late = $2 ORDER BY key`, id, late)
	return profiles, failed("read profiles", err)
}

// Readings returns a model's readings of some books, in the same order. A reading
// is empty if the model has not analysed the book's present text.
func (s *Store) Readings(ctx context.Context, id model.ModelID, books []model.BookID) ([]model.Reading, error) {
	readings, err := collectBlobs[model.Reading](ctx, s, `
		SELECT reading FROM unnest($2::bigint[]) WITH ORDINALITY AS wanted (book, position)
		LEFT JOIN `+currentAnalyses+` ON model_id = $1 AND book_id = book
		ORDER BY position`, id, books)
	return readings, failed("read readings", err)
}

// Assignments returns the topic of each word of a book. They are empty if the
// model has not analysed the book's present text.
func (s *Store) Assignments(ctx context.Context, id model.ModelID, book model.BookID) (*model.Assignments, error) {
	assignments, err := readBlob[model.Assignments](ctx, s, "read assignments", `
		SELECT (SELECT assignments FROM `+currentAnalyses+` WHERE model_id = $1 AND book_id = $2)`, id, book)
	return &assignments, err
}

// PutAnalyses adds analyses to a model. One replaces an earlier analysis of its
// book only if that was of another text.
func (s *Store) PutAnalyses(ctx context.Context, id model.ModelID, analyses []model.Analysis) error {
	var batch pgx.Batch
	for i := range analyses {
		a := &analyses[i]
		placement, errPlacement := blob.Encode(&a.Placement)
		reading, errReading := blob.Encode(&a.Reading)
		assignments, errAssignments := blob.Encode(&a.Assignments)
		profile, errProfile := blob.Encode(&a.Profile)
		if err := errors.Join(errPlacement, errReading, errAssignments, errProfile); err != nil {
			return err
		}
		batch.Queue(`
			INSERT INTO analyses (model_id, book_id, digest, late, placement, reading, assignments, profile)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
			ON CONFLICT (model_id, book_id) DO UPDATE
			SET (digest, late, placement, reading, assignments, profile) = ($3, $4, $5, $6, $7, $8)
			WHERE analyses.digest <> $3`,
			id, a.Placement.Book, a.Placement.Digest, a.Placement.Late, placement, reading, assignments, profile)
	}
	return failed("store analyses", s.db.SendBatch(ctx, &batch).Close())
}

// Unshelved returns up to limit books whose present texts a model has not
// analysed, in order of key and beginning after the given key.
func (s *Store) Unshelved(ctx context.Context, id model.ModelID, after string, limit int) ([]model.Book, error) {
	books, err := collect(ctx, s, scanBook, `
		SELECT `+bookColumns+` FROM books
		WHERE key > $2 AND digest <> '' AND NOT withdrawn AND NOT EXISTS (
			SELECT FROM analyses WHERE model_id = $1 AND book_id = books.id AND analyses.digest = books.digest)
		ORDER BY key LIMIT $3`, id, after, limit)
	return books, failed("find unshelved books", err)
}

// Coverage counts the books that have a text, and those of them that the live
// model was trained on.
func (s *Store) Coverage(ctx context.Context) (model.Coverage, error) {
	var c model.Coverage
	err := s.db.QueryRow(ctx, `
		SELECT count(*), count(book_id) FROM books
		LEFT JOIN analyses ON model_id = (SELECT model_id FROM publication)
			AND book_id = id AND analyses.digest = books.digest AND NOT late
		WHERE books.digest <> '' AND NOT withdrawn`).Scan(&c.Books, &c.Trained)
	return c, failed("count the trained books", err)
}
