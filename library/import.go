package library

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/polyshelf/polyshelf/ingest"
	"github.com/polyshelf/polyshelf/ingest/sample"
	"github.com/polyshelf/polyshelf/jobs/importing"
	"github.com/polyshelf/polyshelf/model"
)

// sampleFolder opens the source of every item of the sample.
const sampleFolder = "sample:"

// Import imports items, and returns an outcome for each. When it returns, the
// books are searchable and, if there is a model, shelved.
func (l *Library) Import(ctx context.Context, items importing.Items, options importing.Options) ([]model.Outcome, error) {
	return l.absorb(ctx, options.DryRun, func() ([]model.Outcome, error) { return importing.Run(ctx, l.Store, items, options) })
}

// Fetch is [Library.Import] from an outside service.
func (l *Library) Fetch(ctx context.Context, request model.ImportRequest, options importing.Options) ([]model.Outcome, error) {
	return l.absorb(ctx, options.DryRun, func() ([]model.Outcome, error) { return importing.Fetch(ctx, l.Store, request, options) })
}

// absorb indexes beside an import, and then finishes what follows from it.
func (l *Library) absorb(ctx context.Context, dryRun bool, run func() ([]model.Outcome, error)) ([]model.Outcome, error) {
	if dryRun {
		return run()
	}
	following, stop := context.WithCancel(ctx)
	var indexer sync.WaitGroup
	defer indexer.Wait()
	defer stop()
	indexer.Go(func() { l.Search.Follow(following) }) // Sync meets any failure again, and reports it.

	outcomes, err := run()
	if ctx.Err() != nil {
		return outcomes, ctx.Err()
	}
	if syncErr := l.Search.Sync(ctx); syncErr != nil {
		err = errors.Join(err, fmt.Errorf("the books are stored, but not yet searchable: %w", syncErr))
	}
	if _, shelveErr := l.Jobs.Shelve(ctx); shelveErr != nil {
		err = errors.Join(err, fmt.Errorf("the books are stored, but not yet shelved: %w", shelveErr))
	}
	return outcomes, err
}

// SampleItems yields the built-in sample.
func SampleItems(ctx context.Context) importing.Items {
	return ingest.WalkFS(ctx, sample.Files, sampleFolder)
}

// Holds reports whether the library has books of the sample, and books of its own.
func (l *Library) Holds(ctx context.Context) (sampleBooks, ownBooks bool, err error) {
	within, others, err := l.Store.CountTexts(ctx, sampleFolder)
	return within > 0, others > 0, err
}
