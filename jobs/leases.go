package jobs

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/store"
)

// leases is River middleware that keeps a process's hold on the jobs it is doing.
// A job whose lease is lost has its context cancelled, which is also how the
// cancelling of a run reaches every machine.
type leases struct {
	river.MiddlewareDefaults
	store *store.Store
	term  time.Duration

	mu   sync.Mutex
	held map[store.Lease]context.CancelFunc
}

func newLeases(s *store.Store, term time.Duration) *leases {
	return &leases{store: s, term: term, held: make(map[store.Lease]context.CancelFunc)}
}

// Work implements [rivertype.WorkerMiddleware].
func (l *leases) Work(ctx context.Context, job *rivertype.JobRow, work func(context.Context) error) error {
	lease := store.Lease{Job: job.ID, Attempt: job.Attempt}
	leased, cancel := context.WithCancel(ctx)
	l.mu.Lock()
	l.held[lease] = cancel
	l.mu.Unlock()
	defer func() {
		l.mu.Lock()
		delete(l.held, lease)
		l.mu.Unlock()
		cancel()
	}()

	err := work(leased)
	if err != nil && leased.Err() != nil && ctx.Err() == nil {
		// River cannot tell one attempt from another, so an error would count against
		// whoever has the job now. A snooze at worst has it done once more.
		return river.JobSnooze(0)
	}
	return err
}

func (l *leases) renew(ctx context.Context) error {
	l.mu.Lock()
	held := maps.Clone(l.held)
	l.mu.Unlock()
	if len(held) == 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, l.term)
	defer cancel()
	lost, err := l.store.RenewLeases(ctx, slices.Collect(maps.Keys(held)))
	if errors.Is(err, context.DeadlineExceeded) { // Cut off for a whole term.
		lost = slices.Collect(maps.Keys(held))
	}
	for _, lease := range lost {
		held[lease]()
	}
	return err
}

// supervise mends what a worker cannot mend for itself: it rescues the jobs of
// dead workers, and fails a run that has lost a shard for good.
func (j *Jobs) supervise(ctx context.Context) error {
	rescued, err := j.store.RescueJobs(ctx, j.config.Lease, maxAttempts)
	if err != nil {
		return err
	}
	if rescued > 0 {
		j.log.InfoContext(ctx, "took back the jobs of a silent worker", "jobs", rescued)
	}
	lost, err := j.store.LostShards(ctx)
	if err != nil {
		return err
	}
	for _, shard := range lost {
		if err := j.fail(ctx, shard.Run, shard.Cause); err != nil {
			return err
		}
	}
	return j.plans.dropIfEnded(ctx, j.store)
}

// Interrupted reports whether a run is unfinished with no worker at it.
func (j *Jobs) Interrupted(ctx context.Context, run *model.Run) (bool, error) {
	if run.State != model.RunRunning {
		return false, nil
	}
	attended, err := j.store.Attended(ctx, j.config.Lease/2)
	return !attended, err
}
