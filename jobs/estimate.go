package jobs

import (
	"context"
	"time"

	"github.com/polyshelf/polyshelf/model"
)

// The peak memory of a trainer, in bytes, is about the sum of these.
const (
	memoryBase      = 100 << 20
	memoryPerWorker = 50 << 20
	memoryPerWord   = 3
)

// recentRuns is how far back in the history decisions look.
const recentRuns = 20

// Estimate says what a run would need if this process did it alone. The plan's
// costs are scaled by how the last run's compared with its real times.
func (j *Jobs) Estimate(ctx context.Context, options model.RunOptions) (model.Estimate, error) {
	if err := options.Validate(); err != nil {
		return model.Estimate{}, err
	}
	in, err := readInput(ctx, j.store, options.Settings)
	if err != nil {
		return model.Estimate{}, err
	}
	history, err := j.store.Runs(ctx, recentRuns)
	if err != nil {
		return model.Estimate{}, err
	}
	e := model.Estimate{Books: len(in.Books), Workers: j.config.Workers}
	if options.WorkerLimit > 0 {
		e.Workers = min(e.Workers, options.WorkerLimit)
	}
	var seconds float64
	for _, stage := range j.config.Plan(in) {
		seconds += stage.Cost / float64(min(stage.Shards, e.Workers))
	}
	e.Time = time.Duration(seconds * slowness(history, e.Books) * float64(time.Second))
	e.Memory = memoryBase + memoryPerWorker*int64(e.Workers)
	for _, b := range in.Books {
		e.Memory += memoryPerWord * int64(b.Words)
	}
	return e, nil
}

// slowness is the ratio of real to estimated work in the newest finished run that
// is large enough to tell of one with so many books.
func slowness(history []*model.Run, books int) float64 {
	for _, run := range history {
		if _, cost, busy := run.Work(); run.State == model.RunFinished && cost > 0 && 4*run.Books >= books {
			return busy.Seconds() / cost
		}
	}
	return 1
}
