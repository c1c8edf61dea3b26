package suggesting

import (
	"context"
	"log/slog"
	"runtime"
	"time"

	"github.com/riverqueue/river"

	"github.com/polyshelf/polyshelf/jobs"
	"github.com/polyshelf/polyshelf/store"
)

// pause is how long the library must stand unchanged before suggestions are made
// again, so that they are not made in the middle of an import.
const pause = time.Second

// Follow has the suggestions made again whenever they fall behind, until ctx ends.
func (s *Service) Follow(ctx context.Context) error {
	ticker := time.NewTicker(pause)
	defer ticker.Stop()
	var seen store.Revision
	for failing := false; ; {
		select {
		case <-ctx.Done():
			return nil
		case <-ticker.C:
		}
		revision, err := s.store.Revision(ctx)
		if err == nil && revision == seen {
			err = s.requestIfBehind(ctx)
		}
		if err != nil && !failing && ctx.Err() == nil {
			slog.WarnContext(ctx, "checking the suggestions failed and will be tried again", "error", err)
		}
		seen, failing = revision, err != nil
	}
}

func (s *Service) requestIfBehind(ctx context.Context) error {
	snapshot, err := s.library.Snapshot(ctx)
	if err != nil {
		return err
	}
	stored, err := s.store.SuggestionsStamp(ctx)
	if err != nil || stored == s.stampOf(snapshot) {
		return err
	}
	return s.jobs.Enqueue(ctx, s.store, refreshArgs{})
}

// refreshArgs is the job of making the suggestions. There is one at a time.
type refreshArgs struct{}

func (refreshArgs) Kind() string { return "suggestions" }

func (refreshArgs) InsertOpts() river.InsertOpts { return jobs.OneAtATime() }

func (s *Service) refresh(ctx context.Context, _ *river.Job[refreshArgs]) error {
	snapshot, err := s.library.Snapshot(ctx)
	if err == nil {
		_, err = s.catchUp(ctx, snapshot, max(1, runtime.GOMAXPROCS(0)/2)) // The other cores are for readers.
	}
	return err
}
