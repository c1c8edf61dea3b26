package importing

import (
	"context"
	"errors"
	"sync"

	"github.com/polyshelf/polyshelf/ingest"
	"github.com/polyshelf/polyshelf/ingest/oai"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/store"
)

var errDeleted = errors.New("the server has deleted this record, but the library keeps it; withdraw the book if it should go")

// harvester imports an OAI-PMH server's records. Its bookmark moves past a page
// only when all of that page has been stored.
type harvester struct {
	store   *store.Store
	address string

	mu    sync.Mutex
	marks []mark // Of the pages that are not yet bookmarked, in order.
}

// mark is the checkpoint that holds once count items and errors have been stored.
type mark struct {
	count      int
	checkpoint string
}

func harvest(ctx context.Context, s *store.Store, address string, options Options) ([]model.Outcome, error) {
	h := &harvester{store: s, address: address}
	checkpoint, err := s.Bookmark(ctx, address)
	if err != nil {
		return nil, err
	}
	if options.DryRun {
		return Run(ctx, s, h.items(ctx, checkpoint), options)
	}
	outcomes, err := Run(ctx, s, h.items(ctx, checkpoint), Options{Stored: func(ctx context.Context, count int) error {
		if err := h.bookmark(ctx, count); err != nil || options.Stored == nil {
			return err
		}
		return options.Stored(ctx, count)
	}})
	if err == nil {
		err = h.bookmark(ctx, len(outcomes)) // The last pages may have been empty.
	}
	return outcomes, err
}

func (h *harvester) items(ctx context.Context, checkpoint string) Items {
	return func(yield func(model.Item, error) bool) {
		count := 0
		for page, err := range oai.Harvest(ctx, h.address, checkpoint) {
			var skips []error
			if err == nil {
				skips, err = h.skipsOf(ctx, page)
			}
			if err != nil {
				yield(model.Item{}, err)
				return
			}
			count += len(page.Items) + len(skips)
			h.mu.Lock()
			h.marks = append(h.marks, mark{count, page.Checkpoint})
			h.mu.Unlock()
			for _, item := range page.Items {
				if !yield(item, nil) {
					return
				}
			}
			for _, skip := range skips {
				if !yield(model.Item{}, skip) {
					return
				}
			}
		}
	}
}

// skipsOf tells of a page's unreadable records, and of its deletions that concern us.
func (h *harvester) skipsOf(ctx context.Context, page oai.Page) ([]error, error) {
	var skips []error
	for _, reason := range page.Skipped {
		skips = append(skips, &ingest.FileError{Source: h.address, Err: reason})
	}
	var names []string
	for _, id := range page.Deleted {
		names = append(names, nameOf(model.Identifier{Scheme: model.SchemeOAI, Value: id}))
	}
	deleted, err := h.store.AccessionsNamed(ctx, names)
	for _, a := range deleted {
		skips = append(skips, &ingest.FileError{Source: a.Source, Err: errDeleted})
	}
	return skips, err
}

func (h *harvester) bookmark(ctx context.Context, stored int) error {
	var checkpoint string
	h.mu.Lock()
	for len(h.marks) > 0 && h.marks[0].count <= stored {
		checkpoint, h.marks = h.marks[0].checkpoint, h.marks[1:]
	}
	h.mu.Unlock()
	if checkpoint == "" {
		return nil
	}
	return h.store.PutBookmark(ctx, h.address, checkpoint)
}
