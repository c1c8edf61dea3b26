package jobs

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/polyshelf/polyshelf/jobs/training"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/blob"
	"github.com/polyshelf/polyshelf/store"
)

const (
	// watchInterval is how often [Jobs.Train] looks at its run.
	watchInterval = 100 * time.Millisecond
	// patience is how long it waits for a database that has gone away.
	patience = 2 * time.Minute
	// keptModels is how many of the newest models are spared by pruning.
	keptModels = 3
)

// Start begins a run for the workers to do, or refuses if one is in progress.
func (j *Jobs) Start(ctx context.Context, options model.RunOptions) (*model.Run, error) {
	var run *model.Run
	err := j.store.WithModelsLocked(ctx, func(tx *store.Store) error {
		active, err := tx.ActiveRun(ctx)
		if err != nil {
			return err
		}
		if active != nil {
			return model.Errorf(model.ErrConflict, "run %d is still in progress: wait for it, or cancel it", active.ID)
		}
		in, err := readInput(ctx, tx, options.Settings)
		if err == nil {
			run, err = j.create(ctx, tx, options, in)
		}
		return err
	})
	return run, err
}

// Cancel ends a run in progress. Its workers stop at their next heartbeat.
func (j *Jobs) Cancel(ctx context.Context, id model.ModelID) error {
	cancelled, err := j.store.AbandonRun(ctx, id, model.RunCancelled, "")
	if err == nil && !cancelled {
		return model.Errorf(model.ErrConflict, "run %d is not in progress", id)
	}
	return err
}

func (j *Jobs) fail(ctx context.Context, id model.ModelID, cause string) error {
	failed, err := j.store.AbandonRun(ctx, id, model.RunFailed, cause)
	if failed && err == nil {
		j.log.ErrorContext(ctx, "training failed", "run", id, "cause", cause)
	}
	return err
}

// Train works on a run to its end, and returns an error unless it finished. It
// joins an unfinished run of the same settings and collection, and helps any other
// to its end first. If ctx ends, the run is left for a later call or another
// process. Progress, if not nil, is shown the run in hand several times a second.
func (j *Jobs) Train(ctx context.Context, options model.RunOptions, progress func(*model.Run)) (*model.Run, error) {
	var run *model.Run
	working, stop := context.WithCancel(ctx)
	group, working := errgroup.WithContext(working)
	group.Go(func() error { return j.WorkOnRuns(working) })
	group.Go(func() (err error) {
		defer stop()
		for ours := false; !ours && err == nil; {
			if run, ours, err = j.join(working, options); err == nil {
				run, err = j.watch(working, run.ID, progress)
			}
		}
		return err
	})
	if err := group.Wait(); err != nil {
		return nil, err
	}
	switch {
	case run.State == model.RunCancelled:
		return run, fmt.Errorf("run %d was cancelled", run.ID)
	case run.State == model.RunFailed:
		return run, fmt.Errorf("run %d failed: %s", run.ID, run.Cause)
	case options.Publish && !run.Publish:
		if err := j.store.Publish(ctx, run.ID); err != nil {
			return run, err
		}
		run.Live = true
	}
	if _, err := j.Shelve(ctx); err != nil {
		return run, err
	}
	return run, j.store.Prune(ctx, keptModels)
}

// join returns the run in progress, starting one if there is none, and reports
// whether it will give the model that the options ask for.
func (j *Jobs) join(ctx context.Context, options model.RunOptions) (run *model.Run, ours bool, err error) {
	err = j.store.WithModelsLocked(ctx, func(tx *store.Store) error {
		in, err := readInput(ctx, tx, options.Settings)
		if err != nil {
			return err
		}
		if run, err = tx.ActiveRun(ctx); err == nil && run == nil {
			run, err = j.create(ctx, tx, options, in)
		}
		ours = err == nil && run.Settings == options.Settings && run.Corpus == corpusChecksum(in)
		return err
	})
	return run, ours, err
}

// watch waits for a run to end. It sits out a restart of the database.
func (j *Jobs) watch(ctx context.Context, id model.ModelID, progress func(*model.Run)) (*model.Run, error) {
	ticker := time.NewTicker(watchInterval)
	defer ticker.Stop()
	for lastSeen := time.Now(); ; {
		attempt, cancel := context.WithTimeout(ctx, j.config.Lease)
		run, err := j.store.Run(attempt, id)
		cancel()
		if err == nil {
			lastSeen = time.Now()
			if progress != nil {
				progress(run)
			}
			if run.State != model.RunRunning {
				return run, nil
			}
		} else if time.Since(lastSeen) > patience {
			return nil, fmt.Errorf("lost the database; run %d can go on when it is back: %w", id, err)
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-ticker.C:
		}
	}
}

// readInput gathers what a run started now would depend on.
func readInput(ctx context.Context, s *store.Store, settings model.Settings) (*training.Input, error) {
	books, err := s.Books(ctx)
	if err != nil {
		return nil, err
	}
	books = slices.DeleteFunc(books, func(b model.Book) bool { return b.Digest == "" })
	if len(books) == 0 {
		return nil, model.Errorf(model.ErrConflict, "there is nothing to train on: import some books with their texts first")
	}
	curation, errCuration := s.Curation(ctx)
	next, errNext := s.NextTopic(ctx)
	return &training.Input{
		Settings: settings, Books: books, StopWords: curation.StopWords, Editions: curation.Editions, NextTopic: next,
	}, errors.Join(errCuration, errNext)
}

// create records a run and opens its first stage. The models must be locked.
func (j *Jobs) create(ctx context.Context, tx *store.Store, options model.RunOptions, in *training.Input) (*model.Run, error) {
	if err := options.Validate(); err != nil {
		return nil, err
	}
	encoded, err := blob.Encode(in)
	if err != nil {
		return nil, err
	}
	run := &model.Run{RunOptions: options, Corpus: corpusChecksum(in), Books: len(in.Books)}
	for _, s := range j.config.Plan(in) {
		run.Stages = append(run.Stages, model.RunStage{Name: s.Name, Title: s.Title, Shards: s.Shards, Cost: s.Cost})
	}
	if len(run.Stages) == 0 {
		return nil, errors.New("the training plan has no stages")
	}
	if run.Previous, err = tx.Published(ctx); err != nil {
		return nil, err
	}
	if err := tx.CreateRun(ctx, run, encoded); err != nil {
		return nil, err
	}
	return run, j.openStage(ctx, tx, run, 0)
}
