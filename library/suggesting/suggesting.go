// Package suggesting keeps a library's heading suggestions in step with its
// catalogue and its published model.
package suggesting

import (
	"context"
	"runtime"
	"slices"
	"sync"

	"github.com/riverqueue/river"

	"github.com/polyshelf/polyshelf/jobs"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/suggestion"
	"github.com/polyshelf/polyshelf/store"
)

// Library is what suggestions are made from.
type Library interface {
	Snapshot(ctx context.Context) (*collection.Snapshot, error)
	Lexicon(ctx context.Context, s *collection.Snapshot) (*model.Lexicon, error)
}

// Service makes, stores and reads suggestions. It is safe for concurrent use.
type Service struct {
	library Library
	store   *store.Store
	jobs    *jobs.Jobs

	mu sync.Mutex
	// set is the one last read, and stamp that of the snapshot last asked about.
	set      *suggestion.Set
	snapshot *collection.Snapshot
	stamp    string
}

// New returns a library's service, and registers its job.
func New(library Library, s *store.Store, j *jobs.Jobs) *Service {
	service := &Service{library: library, store: s, jobs: j, set: new(suggestion.Set)}
	jobs.Register(j, river.WorkFunc(service.refresh))
	return service
}

// Latest returns the suggestions last made, without waiting for new ones, and whether
// they are those of the snapshot. They are empty if none have been made.
func (s *Service) Latest(ctx context.Context, snapshot *collection.Snapshot) (set *suggestion.Set, current bool, err error) {
	stored, err := s.store.SuggestionsStamp(ctx)
	if err != nil {
		return nil, false, err
	}
	wanted := s.stampOf(snapshot)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.set.Stamp != stored {
		if set, err = s.store.Suggestions(ctx); err != nil {
			return nil, false, err
		}
		s.set = set
	}
	return s.set, s.set.Stamp == wanted, nil
}

// Current returns a snapshot's own suggestions, making them first if need be.
func (s *Service) Current(ctx context.Context, snapshot *collection.Snapshot) (*suggestion.Set, error) {
	return s.catchUp(ctx, snapshot, runtime.GOMAXPROCS(0))
}

func (s *Service) catchUp(ctx context.Context, snapshot *collection.Snapshot, workers int) (*suggestion.Set, error) {
	earlier, current, err := s.Latest(ctx, snapshot)
	if err != nil || current {
		return earlier, err
	}
	set, err := s.make(ctx, snapshot, workers)
	if err != nil {
		return nil, err
	}
	// A large library that is being edited has always moved on by now, so they are kept
	// even then, unless they would replace newer ones.
	now, err := s.library.Snapshot(ctx)
	if err != nil || s.stampOf(now) == earlier.Stamp {
		return set, err
	}
	return set, s.store.ReplaceSuggestions(ctx, earlier.Stamp, set)
}

func (s *Service) make(ctx context.Context, snapshot *collection.Snapshot, workers int) (*suggestion.Set, error) {
	if snapshot.Model == nil || len(snapshot.Subjects) == 0 {
		return &suggestion.Set{Stamp: s.stampOf(snapshot)}, nil
	}
	lexicon, err := s.library.Lexicon(ctx, snapshot)
	if err != nil {
		return nil, err
	}
	trained, err := s.store.Profiles(ctx, snapshot.Model.ID)
	if err != nil {
		return nil, err
	}
	late, err := s.store.LateProfiles(ctx, snapshot.Model.ID)
	if err != nil {
		return nil, err
	}
	profiles := slices.Concat(trained, late)
	for i := range profiles {
		profiles[i].Fingerprints = nil // They are half of a profile's memory, and of no use here.
	}
	return suggestion.Make(ctx, snapshot, lexicon, profiles, workers)
}

func (s *Service) stampOf(snapshot *collection.Snapshot) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.snapshot != snapshot {
		s.snapshot, s.stamp = snapshot, suggestion.Stamp(snapshot)
	}
	return s.stamp
}
