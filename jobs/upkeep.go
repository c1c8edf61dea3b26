package jobs

import (
	"context"
	"slices"
	"time"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/store"
)

// quietBeats is how long the library must have stood unchanged before upkeep
// trains or prunes, so that it does neither in the middle of an import.
const quietBeats = 15

// upkeep keeps the model in step with the books.
type upkeep struct {
	*Jobs
	seen  libraryState
	quiet int // Beats since that changed.
	// shelved and tidied say what has been done about it.
	shelved, tidied bool
	// judged is the catalogue revision for which training was last considered.
	judged int64
}

// libraryState is what upkeep responds to.
type libraryState struct {
	revision store.Revision
	training bool
}

func (u *upkeep) step(ctx context.Context) error {
	revision, err := u.store.Revision(ctx)
	if err != nil {
		return err
	}
	active, err := u.store.ActiveRun(ctx)
	if err != nil {
		return err
	}
	u.quiet++
	if state := (libraryState{revision, active != nil}); state != u.seen {
		u.seen, u.quiet, u.shelved, u.tidied = state, 0, false, false
	}
	if !u.shelved {
		if u.shelved, err = u.requestShelving(ctx); err != nil {
			return err
		}
	}
	if active != nil {
		return nil
	}
	if u.quiet >= quietBeats && !u.tidied {
		if err := u.tidy(ctx); err != nil {
			return err
		}
		u.tidied = true
	}
	return u.keepSchedule(ctx, time.Now())
}

// tidy prunes, and trains if a change to the catalogue has left the model stale.
// A run that fails is not repeated until the next change or restart.
func (u *upkeep) tidy(ctx context.Context) error {
	if err := u.store.Prune(ctx, keptModels); err != nil || u.judged == u.seen.revision.Catalogue {
		return err
	}
	if err := u.TrainIfStale(ctx); err != nil {
		return err
	}
	u.judged = u.seen.revision.Catalogue
	return nil
}

// TrainIfStale starts a run that will publish its model, if there is no model or
// over a fifth of the books are newer than it. It does not wait for the run.
func (j *Jobs) TrainIfStale(ctx context.Context) error {
	return j.store.WithModelsLocked(ctx, func(tx *store.Store) error {
		coverage, err := tx.Coverage(ctx)
		if err != nil || !coverage.Stale() {
			return err
		}
		return j.trainIfChanged(ctx, tx, true)
	})
}

// keepSchedule starts a run if one has fallen due, even while no process was up.
func (j *Jobs) keepSchedule(ctx context.Context, now time.Time) error {
	schedule, since, err := j.store.Schedule(ctx)
	if err != nil {
		return err
	}
	if due, on := schedule.Next(since.In(now.Location())); !on || due.After(now) {
		return nil
	}
	return j.store.WithModelsLocked(ctx, func(tx *store.Store) error {
		if err := tx.SetSchedule(ctx, schedule, now); err != nil {
			return err
		}
		coverage, err := tx.Coverage(ctx)
		if err != nil || coverage.Books == 0 {
			return err
		}
		return j.trainIfChanged(ctx, tx, schedule.Publish)
	})
}

// trainIfChanged starts a run with the live model's options, unless one is in
// progress or this very collection has been tried. So it never undoes an admin's
// choice to cancel, hold or roll back. The models must be locked.
func (j *Jobs) trainIfChanged(ctx context.Context, tx *store.Store, publish bool) error {
	history, err := tx.Runs(ctx, recentRuns)
	if err != nil || len(history) > 0 && history[0].State == model.RunRunning {
		return err
	}
	options, err := liveOptions(ctx, tx)
	if err != nil {
		return err
	}
	options.Publish = publish
	in, err := readInput(ctx, tx, options.Settings)
	if err != nil {
		return err
	}
	history = slices.DeleteFunc(history, func(r *model.Run) bool { return r.State == model.RunFailed })
	if len(history) > 0 && history[0].Corpus == corpusChecksum(in) {
		return nil
	}
	run, err := j.create(ctx, tx, options, in)
	if err == nil {
		j.log.InfoContext(ctx, "training has started", "run", run.ID, "books", run.Books)
	}
	return err
}

// DefaultOptions returns those that the live model was trained with, or else the
// ones for a first run.
func (j *Jobs) DefaultOptions(ctx context.Context) (model.RunOptions, error) {
	return liveOptions(ctx, j.store)
}

func liveOptions(ctx context.Context, s *store.Store) (model.RunOptions, error) {
	live, err := s.Published(ctx)
	if err != nil || live == 0 {
		return model.RunOptions{Settings: model.Settings{Seed: 1}, Publish: true}, err
	}
	run, err := s.Run(ctx, live)
	if err != nil {
		return model.RunOptions{}, err
	}
	return run.RunOptions, nil
}
