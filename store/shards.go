package store

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/polyshelf/polyshelf/model"
)

// Shard names one piece of a run. Stages and shards count from 0.
type Shard struct {
	Run   model.ModelID `json:"run"`
	Stage int           `json:"stage"`
	Index int           `json:"index"`
}

// ShardReport is what a finished shard adds to the record of its stage.
type ShardReport struct {
	Busy   time.Duration
	Fit    float64
	Failed []model.BookID
	// Spent holds the prefixes that name what to delete when the stage ends.
	Spent []string
}

// RunInput decodes the input of the run in progress.
func RunInput[T any](ctx context.Context, s *Store, run model.ModelID) (T, error) {
	return readBlob[T](ctx, s, "read the run's input", `SELECT data FROM run_inputs WHERE run_id = $1`, run)
}

// Artifact returns an intermediate result of the run in progress.
func (s *Store) Artifact(ctx context.Context, run model.ModelID, name string) ([]byte, error) {
	var data []byte
	err := s.db.QueryRow(ctx, `SELECT data FROM run_artifacts WHERE run_id = $1 AND name = $2`, run, name).Scan(&data)
	return data, failed(fmt.Sprintf("read artifact %q", name), err)
}

// PutArtifacts stores intermediate results by their names, which must be new.
func (s *Store) PutArtifacts(ctx context.Context, run model.ModelID, artifacts map[string][]byte) error {
	var batch pgx.Batch
	for name, data := range artifacts {
		batch.Queue(`INSERT INTO run_artifacts (run_id, name, data) VALUES ($1, $2, coalesce($3::bytea, ''))`, run, name, data)
	}
	return failed("store artifacts", s.db.SendBatch(ctx, &batch).Close())
}

// ShardPending reports whether a shard is unfinished and its run still in progress.
func (s *Store) ShardPending(ctx context.Context, shard Shard) (bool, error) {
	var pending bool
	err := s.db.QueryRow(ctx, `
		SELECT EXISTS (SELECT FROM run_inputs WHERE run_id = $1)
			AND NOT EXISTS (SELECT FROM run_shards WHERE run_id = $1 AND stage = $2 AND shard = $3)`,
		shard.Run, shard.Stage, shard.Index).Scan(&pending)
	return pending, failed("check the shard", err)
}

// ClaimShard gives this transaction the sole right to store a shard's result. It
// reports false if the result is already stored or the run has ended.
//
// The transaction does not wait for the disk. Should Postgres crash and lose it,
// the job's completion is lost with it, and the shard runs again.
func (s *Store) ClaimShard(ctx context.Context, shard Shard) (bool, error) {
	claim, err := s.db.Exec(ctx, `
		INSERT INTO run_shards (run_id, stage, shard)
		SELECT id, $2, $3 FROM runs, set_config('synchronous_commit', 'off', true)
		WHERE id = $1 AND state = 'running' FOR KEY SHARE OF runs
		ON CONFLICT DO NOTHING`, shard.Run, shard.Stage, shard.Index)
	return claim.RowsAffected() > 0, failed("claim the shard", err)
}

// CountShard adds a claimed shard to its stage, and returns how many of the
// stage's shards are now done. The row's lock puts the finishers in order, so each
// gets another number. The last one deletes what the stage has spent.
func (s *Store) CountShard(ctx context.Context, shard Shard, report ShardReport) (int, error) {
	var done, shards int
	var spent []string
	err := s.db.QueryRow(ctx, `
		UPDATE run_stages
		SET done = done + 1, busy = busy + $3, fit = coalesce(nullif($4::float8, 0), fit), failed = failed || $5::bigint[],
			spent = ARRAY(SELECT DISTINCT unnest(spent || $6::text[])),
			ended = CASE WHEN done + 1 = shards THEN clock_timestamp() END
		WHERE run_id = $1 AND position = $2
		RETURNING done, shards, spent`,
		shard.Run, shard.Stage, report.Busy, report.Fit, report.Failed, report.Spent).Scan(&done, &shards, &spent)
	if err == nil && done == shards && len(spent) > 0 {
		_, err = s.db.Exec(ctx, `DELETE FROM run_artifacts WHERE run_id = $1 AND name ^@ ANY ($2::text[])`, shard.Run, spent)
	}
	return done, failed("count the shard", err)
}
