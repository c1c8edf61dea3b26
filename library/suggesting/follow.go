package suggesting

import (
	"context"
	"runtime"

	"github.com/riverqueue/river"

	"github.com/polyshelf/polyshelf/jobs"
	"github.com/polyshelf/polyshelf/store"
)

// Follow has the suggestions made again whenever they fall behind, until ctx ends. It
// waits for the library to stand unchanged for a beat, which it seldom does in an import.
func (s *Service) Follow(ctx context.Context) {
	var seen store.Revision
	s.jobs.Every(ctx, "checking the suggestions", func(ctx context.Context) error {
		revision, err := s.store.Revision(ctx)
		if err != nil || revision != seen {
			seen = revision
			return err
		}
		return s.requestIfBehind(ctx)
	})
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
