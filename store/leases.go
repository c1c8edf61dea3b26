package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/polyshelf/polyshelf/model"
)

// River has no heartbeat, so these statements give it one: a running job's
// attempted_at is a lease, which its worker keeps renewing.

// TrainingQueue is the queue of the jobs that each do a [Shard].
const TrainingQueue = "training"

// Lease names one attempt at a job.
type Lease struct {
	Job     int64
	Attempt int
}

// RenewLeases extends leases, and returns those that are lost because the job was
// finished, deleted or given to another worker.
func (s *Store) RenewLeases(ctx context.Context, leases []Lease) ([]Lease, error) {
	jobs, attempts := make([]int64, len(leases)), make([]int, len(leases))
	for i, lease := range leases {
		jobs[i], attempts[i] = lease.Job, lease.Attempt
	}
	lost, err := collect(ctx, s, pgx.RowToStructByPos[Lease], `
		WITH asked AS (SELECT * FROM unnest($1::bigint[], $2::integer[]) AS lease (id, attempt)),
		held AS (SELECT id, attempt FROM river_job JOIN asked USING (id, attempt) WHERE state = 'running'),
		renewed AS (
			UPDATE river_job SET attempted_at = now()
			WHERE id IN (SELECT id FROM river_job WHERE id IN (SELECT id FROM held) FOR UPDATE SKIP LOCKED))
		SELECT * FROM asked EXCEPT SELECT * FROM held`, jobs, attempts)
	return lost, failed("renew leases", err)
}

// TieToJob lets [Store.RescueJobs] end this transaction if a job's lease runs out.
// Otherwise a worker that was cut off would hold its locks until TCP gave up.
func (s *Store) TieToJob(ctx context.Context, job int64) error {
	_, err := s.db.Exec(ctx, `SELECT set_config('application_name', 'polyshelf job ' || $1::bigint, true)`, job)
	return failed("name the transaction", err)
}

// RescueJobs puts back on the queue every job whose lease is older than term. The
// lost attempt is not held against it, but after maxAttempts in all it is
// discarded: by then it is likelier that the job kills its workers.
func (s *Store) RescueJobs(ctx context.Context, term time.Duration, maxAttempts int) (int, error) {
	const expired = `state = 'running' AND attempted_at < now() - $1::interval`
	jobs, err := collect(ctx, s, pgx.RowTo[int64], `SELECT id FROM river_job WHERE `+expired, term)
	if err != nil || len(jobs) == 0 {
		return 0, failed("find abandoned jobs", err)
	}
	_, err = s.db.Exec(ctx, `
		SELECT pg_terminate_backend(pid) FROM pg_stat_activity
		WHERE datname = current_database() AND usename = current_user
		  AND application_name IN (SELECT 'polyshelf job ' || unnest($1::bigint[]))`, jobs)
	if err != nil {
		return 0, failed("end abandoned transactions", err)
	}
	rescued, err := s.db.Exec(ctx, `
		UPDATE river_job
		SET state = (CASE WHEN attempt < $2 THEN 'available' ELSE 'discarded' END)::river_job_state,
			finalized_at = CASE WHEN attempt >= $2 THEN now() END,
			max_attempts = max_attempts + 1,
			errors = errors || jsonb_build_object('at', now(), 'attempt', attempt,
				'error', 'its workers kept stopping without a word; they may have run out of memory')
		WHERE id IN (SELECT id FROM river_job WHERE `+expired+` FOR UPDATE SKIP LOCKED)`, term, maxAttempts)
	return int(rescued.RowsAffected()), failed("rescue abandoned jobs", err)
}

// LostShard is a shard whose job will not be tried again.
type LostShard struct {
	Run   model.ModelID
	Cause string
}

// LostShards returns the training jobs that have used up their attempts.
func (s *Store) LostShards(ctx context.Context) ([]LostShard, error) {
	lost, err := collect(ctx, s, pgx.RowToStructByPos[LostShard], `
		SELECT (args->>'run')::bigint, coalesce(errors[cardinality(errors)]->>'error', 'a job was discarded')
		FROM river_job WHERE state = 'discarded' AND queue = $1 ORDER BY id`, TrainingQueue)
	return lost, failed("find failed shards", err)
}

// Attended reports whether any worker has held a training job within the last while.
func (s *Store) Attended(ctx context.Context, while time.Duration) (bool, error) {
	var attended bool
	err := s.db.QueryRow(ctx, `
		SELECT EXISTS (SELECT FROM river_job WHERE queue = $1 AND coalesce(attempted_at, created_at) > now() - $2::interval)`,
		TrainingQueue, while).Scan(&attended)
	return attended, failed("look for workers", err)
}

// JobCount is the number of jobs of one kind in one of River's states.
type JobCount struct {
	Kind, State string
	Count       int
}

// JobCounts counts the jobs that have not succeeded.
func (s *Store) JobCounts(ctx context.Context) ([]JobCount, error) {
	counts, err := collect(ctx, s, pgx.RowToStructByPos[JobCount],
		`SELECT kind, state::text, count(*) FROM river_job WHERE state <> 'completed' GROUP BY kind, state`)
	return counts, failed("count the jobs", err)
}
