// Package importing brings items into the catalogue. It decides which book each
// text belongs to, pairs records with books, and stores both a batch at a time.
//
// Every item is remembered as a [store.Accession]. Pairings, and each book's
// record, are worked out from the accessions alone, so they do not depend on the
// order in which items arrive.
package importing

import (
	"context"
	"iter"

	"golang.org/x/sync/errgroup"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/store"
)

// Items is what a walk or a fetch yields. An [ingest.FileError] skips one file;
// any other error ends the import.
type Items = iter.Seq2[model.Item, error]

// Options adjust an import.
type Options struct {
	// DryRun reports what would happen and changes nothing.
	DryRun bool
	// Stored, if set, is called after each batch with the number of items and
	// errors that have been dealt with for good. An error ends the import.
	Stored func(ctx context.Context, count int) error
}

// Run imports items, and returns an outcome for each in the same order. If it
// fails or is cancelled part-way, the outcomes are of those that it has stored.
func Run(ctx context.Context, s *store.Store, items Items, options Options) ([]model.Outcome, error) {
	r := newRun(s, options.DryRun)
	arrivals, batches := make(chan *arrival), make(chan []*arrival)
	var readErr error // What was read before it is still stored.
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		defer close(arrivals)
		readErr = read(ctx, items, arrivals)
		return nil
	})
	group.Go(func() error {
		defer close(batches)
		return gather(ctx, arrivals, batches)
	})
	group.Go(func() error {
		for batch := range batches {
			err := r.take(ctx, batch)
			if err == nil && options.Stored != nil {
				err = options.Stored(ctx, len(r.outcomes))
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
	if err := group.Wait(); err != nil {
		return r.report(), err
	}
	return r.report(), readErr
}
