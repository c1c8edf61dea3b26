// Package jobs does the library's background work through River and Postgres
// alone, so that any number of processes can share it. It runs trainings, shelves
// the books that come after them, and carries other packages' jobs.
package jobs

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"runtime"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivertype"
	"golang.org/x/sync/errgroup"

	"github.com/polyshelf/polyshelf/jobs/training"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/shelving"
	"github.com/polyshelf/polyshelf/store"
)

// Config holds one process's choices. The zero value is right for most.
type Config struct {
	// Workers is how many shards the process does at once. The default is one for
	// each core.
	Workers int
	// Logger defaults to [slog.Default].
	Logger *slog.Logger
	// Plan defaults to [training.Plan]. Every process must use the same.
	Plan func(*training.Input) []training.Stage
	// NewShelver defaults to [shelving.New]. It must suit the models of Plan.
	NewShelver func(*model.Lexicon, []model.Profile) Shelver
	// Lease is how long a worker may be silent before its jobs go to others. It
	// also sets the pace of retries and upkeep. The default is ten seconds. Too
	// short a lease makes busy workers repeat each other's work.
	Lease time.Duration
}

const (
	defaultLease = 10 * time.Second
	// maxFailures is how often a job may fail, and maxAttempts how often it may be
	// started, counting the times that its worker died.
	maxFailures = 5
	maxAttempts = 25
	// otherWorkers is how many jobs other than shards a process does at once.
	otherWorkers = 3
	// fetchCooldown is River's least. Every shard waits for it once.
	fetchCooldown = time.Millisecond
	// stopGrace is how long a stopping process waits to hand its jobs back.
	stopGrace = 5 * time.Second
)

// Jobs starts, follows and does background work. It is safe for concurrent use.
type Jobs struct {
	store   *store.Store
	config  Config
	log     *slog.Logger
	queue   *river.Client[pgx.Tx] // For inserting only.
	workers *river.Workers
	plans   planCache
	shelves shelfCache
}

// New returns a Jobs that does no work until it is asked to.
func New(s *store.Store, config Config) (*Jobs, error) {
	config.Workers = cmp.Or(config.Workers, runtime.GOMAXPROCS(0))
	config.Lease = cmp.Or(config.Lease, defaultLease)
	if config.Plan == nil {
		config.Plan = training.Plan
	}
	if config.NewShelver == nil {
		config.NewShelver = func(l *model.Lexicon, p []model.Profile) Shelver { return shelving.New(l, p) }
	}
	j := &Jobs{store: s, config: config, log: cmp.Or(config.Logger, slog.Default()), workers: river.NewWorkers()}
	if config.Workers < 1 || config.Workers > river.QueueNumWorkersMax {
		return nil, fmt.Errorf("the number of workers must be from 1 to %d, not %d", river.QueueNumWorkersMax, config.Workers)
	}
	Register(j, river.WorkFunc(j.workShard))
	Register(j, river.WorkFunc(j.workShelving))
	var err error
	j.queue, err = river.NewClient(riverpgxv5.New(s.Pool()), j.riverConfig())
	return j, err
}

// Register adds a kind of job for [Jobs.Work], before that is called. The job has
// no time limit unless its worker sets one. It must bear being run again, as it is
// after an error or the death of its process.
func Register[Args river.JobArgs](j *Jobs, worker river.Worker[Args]) {
	river.AddWorker(j.workers, worker)
}

// OneAtATime returns the options of a kind of job that is not enqueued again while
// one is waiting or running.
func OneAtATime() river.InsertOpts {
	return river.InsertOpts{UniqueOpts: river.UniqueOpts{ByState: []rivertype.JobState{
		rivertype.JobStateAvailable, rivertype.JobStatePending, rivertype.JobStateRetryable,
		rivertype.JobStateRunning, rivertype.JobStateScheduled,
	}}}
}

// Enqueue adds a job, within s if that is a transaction.
func (j *Jobs) Enqueue(ctx context.Context, s *store.Store, args river.JobArgs) error {
	return s.Transact(ctx, func(tx *store.Store) error {
		if _, err := j.queue.InsertTx(ctx, tx.Tx(), args, nil); err != nil {
			return fmt.Errorf("enqueue %s: %w", args.Kind(), err)
		}
		return nil
	})
}

// Work does every kind of job until ctx ends. It also keeps the library up: it
// shelves new books, trains when that is due, and prunes.
func (j *Jobs) Work(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		return j.work(ctx, map[string]river.QueueConfig{
			store.TrainingQueue: {MaxWorkers: j.config.Workers},
			river.QueueDefault:  {MaxWorkers: otherWorkers},
		})
	})
	group.Go(func() error {
		j.Every(ctx, "upkeep", (&upkeep{Jobs: j}).step)
		return nil
	})
	return group.Wait()
}

// WorkOnRuns does the shards of training runs, and nothing else, until ctx ends.
func (j *Jobs) WorkOnRuns(ctx context.Context) error {
	return j.work(ctx, map[string]river.QueueConfig{store.TrainingQueue: {MaxWorkers: j.config.Workers}})
}

func (j *Jobs) work(ctx context.Context, queues map[string]river.QueueConfig) error {
	leases := newLeases(j.store, j.config.Lease)
	config := j.riverConfig()
	config.Queues, config.Workers, config.Middleware = queues, j.workers, []rivertype.Middleware{leases}
	client, err := river.NewClient(riverpgxv5.New(j.store.Pool()), config)
	if err != nil {
		return fmt.Errorf("set up the workers: %w", err)
	}
	// This comes first because River's own rescuer discards jobs of unknown kinds.
	if err = j.supervise(ctx); err == nil {
		err = client.Start(context.WithoutCancel(ctx))
	}
	if err != nil {
		if ctx.Err() != nil {
			return nil
		}
		return fmt.Errorf("start the workers: %w", err)
	}
	var loops sync.WaitGroup
	loops.Go(func() { j.Every(ctx, "heartbeat", leases.renew) })
	loops.Go(func() { j.Every(ctx, "supervision", j.supervise) })
	loops.Wait()

	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopGrace)
	defer cancel()
	if err := client.StopAndCancel(ctx); err != nil {
		j.log.Warn("some jobs were not handed back, and must wait for their leases to end", "error", err)
	}
	return nil
}

func (j *Jobs) riverConfig() *river.Config {
	return &river.Config{
		FetchCooldown:               fetchCooldown,
		FetchPollInterval:           j.beat(),
		JobTimeout:                  -1, // Leases take the place of timeouts.
		MaxAttempts:                 maxFailures,
		RetryPolicy:                 retryPolicy{step: j.beat()},
		CompletedJobRetentionPeriod: 10 * time.Minute,
		Logger:                      slog.New(warningsOnly{j.log.Handler()}),
	}
}

// beat is the interval of heartbeats and other periodic checks.
func (j *Jobs) beat() time.Duration { return j.config.Lease / 10 }

// Every calls step at each beat until ctx ends. It logs the first of a series of
// errors, since a database that is away would otherwise fill the log.
func (j *Jobs) Every(ctx context.Context, task string, step func(context.Context) error) {
	ticker := time.NewTicker(j.beat())
	defer ticker.Stop()
	failing := false
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		err := step(ctx)
		if err != nil && !failing && ctx.Err() == nil {
			j.log.WarnContext(ctx, task+" failed and will be tried again", "error", err)
		}
		failing = err != nil
	}
}

// retryPolicy waits one step longer after each failure.
type retryPolicy struct{ step time.Duration }

func (p retryPolicy) NextRetry(job *rivertype.JobRow) time.Time {
	return time.Now().Add(p.step * time.Duration(min(job.Attempt, maxFailures-1)))
}

// warningsOnly keeps River's routine messages out of the log.
type warningsOnly struct{ slog.Handler }

func (h warningsOnly) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && h.Handler.Enabled(ctx, level)
}
