package store

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/blob"
)

const importColumns = `id, request, state, items, progress, tally, failure, created`

// NewImport enters an import in the state [model.ImportReceiving]. It also forgets
// those that have had longer than keep without being carried out, and their files.
func (s *Store) NewImport(ctx context.Context, keep time.Duration) (model.ImportID, error) {
	var id model.ImportID
	err := s.db.QueryRow(ctx, `
		WITH forgotten AS (
			DELETE FROM imports
			WHERE created < now() - $2::interval AND state <> $3
			  AND (state = $1 OR EXISTS (SELECT FROM uploads WHERE import_id = id)))
		INSERT INTO imports (request, state) VALUES ('{}', $1) RETURNING id`,
		model.ImportReceiving, keep, model.ImportRunning).Scan(&id)
	return id, failed("enter an import", err)
}

// DeleteImport forgets an import and its files.
func (s *Store) DeleteImport(ctx context.Context, id model.ImportID) error {
	_, err := s.db.Exec(ctx, `DELETE FROM imports WHERE id = $1`, id)
	return failed("delete an import", err)
}

// ImportJob is the kind of the job that carries out an import, which its arguments name
// as "import".
const ImportJob = "import"

// StartImport sets an import running afresh, and reports whether it was not already. It
// refuses one that was cancelled and has not stopped yet, which would then run twice at once.
func (s *Store) StartImport(ctx context.Context, id model.ImportID, request model.ImportRequest) (bool, error) {
	var stopping bool
	err := s.db.QueryRow(ctx, `
		SELECT EXISTS (
			SELECT FROM imports JOIN river_job ON kind = $3 AND args @> jsonb_build_object('import', imports.id)
			WHERE imports.id = $1 AND imports.state = $2 AND outcomes IS NULL AND finalized_at IS NULL)`,
		id, model.ImportCancelled, ImportJob).Scan(&stopping)
	if err != nil {
		return false, failed("start an import", err)
	}
	if stopping {
		return false, model.Errorf(model.ErrConflict, "The import is still stopping. Try again in a moment.")
	}
	tag, err := s.db.Exec(ctx, `
		UPDATE imports SET request = $2, state = $3, items = 0, progress = 0, tally = '{}', outcomes = NULL, failure = ''
		WHERE id = $1 AND state <> $3`, id, request, model.ImportRunning)
	return tag.RowsAffected() > 0, failed("start an import", err)
}

// NoteImportProgress records how far an import has got, and reports whether it is
// still meant to run.
func (s *Store) NoteImportProgress(ctx context.Context, id model.ImportID, items int, progress float64) (bool, error) {
	tag, err := s.db.Exec(ctx, `UPDATE imports SET items = $2, progress = $3 WHERE id = $1 AND state = $4`,
		id, items, progress, model.ImportRunning)
	return tag.RowsAffected() > 0, failed("note an import's progress", err)
}

// CancelImport asks a running import to stop after its present batch.
func (s *Store) CancelImport(ctx context.Context, id model.ImportID) error {
	_, err := s.db.Exec(ctx, `UPDATE imports SET state = $2 WHERE id = $1 AND state = $3`,
		id, model.ImportCancelled, model.ImportRunning)
	return failed("cancel an import", err)
}

// EndImport stores an import's state, failure and outcomes. Its files are kept only
// if it can be repeated.
func (s *Store) EndImport(ctx context.Context, i *model.Import, outcomes []model.Outcome) error {
	data, err := blob.Encode(outcomes)
	if err != nil {
		return err
	}
	_, err = s.db.Exec(ctx, `
		WITH spent AS (DELETE FROM uploads WHERE import_id = $1 AND NOT $7)
		UPDATE imports SET state = $2, failure = $3, items = $4, tally = $5, outcomes = $6 WHERE id = $1`,
		i.ID, i.State, Storable(i.Failure), len(outcomes), model.TallyOf(outcomes), data, i.Repeatable())
	return failed("end an import", err)
}

// Imports returns the latest imports that have been started, newest first.
func (s *Store) Imports(ctx context.Context, limit int) ([]*model.Import, error) {
	imports, err := collect(ctx, s, pgx.RowToAddrOfStructByPos[model.Import],
		`SELECT `+importColumns+` FROM imports WHERE state <> $1 ORDER BY id DESC LIMIT $2`, model.ImportReceiving, limit)
	return imports, failed("list imports", err)
}

// Import returns an import that has been started, or [model.ErrNotFound].
func (s *Store) Import(ctx context.Context, id model.ImportID) (*model.Import, error) {
	imports, err := collect(ctx, s, pgx.RowToAddrOfStructByPos[model.Import],
		`SELECT `+importColumns+` FROM imports WHERE state <> $1 AND id = $2`, model.ImportReceiving, id)
	if err != nil {
		return nil, failed("read an import", err)
	}
	if len(imports) == 0 {
		return nil, model.Errorf(model.ErrNotFound, "There is no such import.")
	}
	return imports[0], nil
}

// ImportOutcomes returns those of an import that has ended, and otherwise none.
func (s *Store) ImportOutcomes(ctx context.Context, id model.ImportID) ([]model.Outcome, error) {
	outcomes, err := readBlob[[]model.Outcome](ctx, s, "read an import's outcomes",
		`SELECT outcomes FROM imports WHERE id = $1 AND outcomes IS NOT NULL`, id)
	if errors.Is(err, model.ErrNotFound) {
		return nil, nil
	}
	return outcomes, err
}
