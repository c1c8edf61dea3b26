package store

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/polyshelf/polyshelf/model"
)

// Run returns one run.
func (s *Store) Run(ctx context.Context, id model.ModelID) (*model.Run, error) {
	runs, err := s.runsWhere(ctx, `id = $1`, id)
	if err != nil {
		return nil, err
	}
	if len(runs) == 0 {
		return nil, model.Errorf(model.ErrNotFound, "there is no run %d", id)
	}
	return runs[0], nil
}

// ActiveRun returns the run in progress, or nil.
func (s *Store) ActiveRun(ctx context.Context) (*model.Run, error) {
	runs, err := s.runsWhere(ctx, `state = 'running'`)
	if len(runs) == 0 {
		return nil, err
	}
	return runs[0], nil
}

// Runs returns the latest runs, newest first.
func (s *Store) Runs(ctx context.Context, limit int) ([]*model.Run, error) {
	return s.runsWhere(ctx, `id IN (SELECT id FROM runs ORDER BY id DESC LIMIT $1)`, limit)
}

func (s *Store) runsWhere(ctx context.Context, condition string, args ...any) ([]*model.Run, error) {
	runs, err := collect(ctx, s, scanRun, `
		SELECT id, state, cause, method, detail, seed, publish, worker_limit, corpus, books, coalesce(previous, 0),
			topics, checksum, started, ended,
			state = 'finished' AND id IN (SELECT id FROM models),
			EXISTS (SELECT FROM publication WHERE model_id = id),
			(SELECT json_agg(json_build_object(
				'Name', name, 'Title', title, 'Shards', shards, 'Done', done, 'Cost', cost, 'Fit', fit, 'Failed', failed,
				'Busy', (extract(epoch FROM busy) * 1e9)::bigint, 'Ended', run_stages.ended) ORDER BY position)
			FROM run_stages WHERE run_id = id)
		FROM runs WHERE `+condition+` ORDER BY id DESC`, args...)
	return runs, failed("read runs", err)
}

func scanRun(row pgx.CollectableRow) (*model.Run, error) {
	var r model.Run
	var ended *time.Time
	err := row.Scan(&r.ID, &r.State, &r.Cause, &r.Settings.Method, &r.Settings.Detail, &r.Settings.Seed,
		&r.Publish, &r.WorkerLimit, &r.Corpus, &r.Books, &r.Previous,
		&r.Topics, &r.Checksum, &r.Started, &ended, &r.Kept, &r.Live, &r.Stages)
	if ended != nil {
		r.Ended = *ended
	}
	started := r.Started
	for i := range r.Stages {
		r.Stages[i].Started, started = started, r.Stages[i].Ended
	}
	return &r, err
}

// CreateRun records a new run with its stages and encoded input, and sets its ID.
// Call it within [Store.WithModelsLocked].
func (s *Store) CreateRun(ctx context.Context, r *model.Run, input []byte) error {
	err := s.db.QueryRow(ctx, `
		INSERT INTO runs (id, method, detail, seed, publish, worker_limit, corpus, books, previous)
		VALUES ((SELECT coalesce(max(id), 0) + 1 FROM runs), $1, $2, $3, $4, $5, $6, $7, nullif($8::bigint, 0))
		RETURNING id, state, started`,
		r.Settings.Method, r.Settings.Detail, r.Settings.Seed, r.Publish, r.WorkerLimit, r.Corpus, r.Books, r.Previous,
	).Scan(&r.ID, &r.State, &r.Started)
	if err != nil {
		return failed("create a run", err)
	}
	var batch pgx.Batch
	batch.Queue(`INSERT INTO models (id) VALUES ($1)`, r.ID)
	batch.Queue(`INSERT INTO run_inputs (run_id, data) VALUES ($1, $2)`, r.ID, input)
	for i, stage := range r.Stages {
		batch.Queue(`INSERT INTO run_stages (run_id, position, name, title, shards, cost) VALUES ($1, $2, $3, $4, $5, $6)`,
			r.ID, i, stage.Name, stage.Title, stage.Shards, stage.Cost)
	}
	return failed("create a run", s.db.SendBatch(ctx, &batch).Close())
}

// FinishRun marks a run as finished and deletes its intermediate results. It
// returns the model that a shard stored. Call it in a transaction.
func (s *Store) FinishRun(ctx context.Context, id model.ModelID) (*model.Model, error) {
	_, err := s.db.Exec(ctx, `SET LOCAL synchronous_commit TO DEFAULT`) // See [Store.ClaimShard].
	if err == nil {
		_, err = s.db.Exec(ctx, `
			WITH cleared AS (DELETE FROM run_inputs WHERE run_id = $1)
			UPDATE runs SET state = 'finished', ended = clock_timestamp() WHERE id = $1`, id)
	}
	if err != nil {
		return nil, failed("finish the run", err)
	}
	m, err := s.Model(ctx, id)
	if err == nil && m == nil {
		err = fmt.Errorf("finish the run: no stage of run %d gave a model", id)
	}
	return m, err
}

// DescribeRun adds to the history what must outlast a finished run's model.
func (s *Store) DescribeRun(ctx context.Context, m *model.Model, checksum string) error {
	var last model.TopicID
	for _, t := range m.Topics {
		last = max(last, t.ID)
	}
	_, err := s.db.Exec(ctx, `UPDATE runs SET topics = $2, last_topic = $3, checksum = $4 WHERE id = $1`,
		m.ID, len(m.Topics), last, checksum)
	return failed("describe the run", err)
}

// AbandonRun ends a run as failed or cancelled, and deletes its jobs and all that
// it has made. It reports false if the run had already ended.
func (s *Store) AbandonRun(ctx context.Context, id model.ModelID, state model.RunState, cause string) (bool, error) {
	abandoned := false
	err := s.Transact(ctx, func(tx *Store) error {
		// This lock waits for the shards that are storing results, and turns away later ones.
		locked, err := tx.db.Exec(ctx, `SELECT FROM runs WHERE id = $1 AND state = 'running' FOR UPDATE`, id)
		if err != nil {
			return err
		}
		var batch pgx.Batch
		batch.Queue(`DELETE FROM river_job WHERE queue = $1 AND (args->>'run')::bigint = $2`, TrainingQueue, id)
		if abandoned = locked.RowsAffected() > 0; abandoned {
			batch.Queue(`DELETE FROM run_inputs WHERE run_id = $1`, id)
			batch.Queue(`DELETE FROM models WHERE id = $1`, id)
			batch.Queue(`UPDATE runs SET state = $2, cause = $3, ended = now() WHERE id = $1`, id, state, Storable(cause))
		}
		return tx.db.SendBatch(ctx, &batch).Close()
	})
	return abandoned, failed(fmt.Sprint("end run ", id), err)
}
