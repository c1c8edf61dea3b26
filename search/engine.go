// Package search finds books and pages. It blends BM25 over the index with the
// topics that would most likely generate the query.
package search

import (
	"context"
	"log/slog"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/search/index"
	"github.com/polyshelf/polyshelf/store"
)

// followInterval is how often [Engine.Follow] looks for changes.
const followInterval = time.Second

// Engine searches one library. It is safe for concurrent use.
type Engine struct {
	store *store.Store
	index *index.Index
	// searchers holds the latest for the published model, and for one that is being previewed.
	searchers *lru.Cache[*model.Lexicon, *Searcher]
	// making keeps the searches that meet a new snapshot together from each preparing it.
	making sync.Mutex
}

// Open returns an engine whose index is in dir. The index is opened, or made, when
// it is first needed.
func Open(dir string, st *store.Store) *Engine {
	searchers, _ := lru.New[*model.Lexicon, *Searcher](2) // It fails only for a size below one.
	return &Engine{store: st, index: index.New(dir, st), searchers: searchers}
}

// Close lets another process take over the index.
func (e *Engine) Close() { e.index.Close() }

// Sync returns when every change made before the call can be found.
func (e *Engine) Sync(ctx context.Context) error { return e.index.Sync(ctx) }

// Check reads the whole index, and has it rebuilt if it is damaged. Searches go on meanwhile.
func (e *Engine) Check(ctx context.Context) error { return e.index.Check(ctx) }

// Follow keeps the index current until ctx ends. It outlasts failures, and logs
// each new one.
func (e *Engine) Follow(ctx context.Context) {
	var failure string
	for {
		switch err := e.Sync(ctx); {
		case err == nil:
			failure = ""
		case ctx.Err() == nil && err.Error() != failure:
			failure = err.Error()
			slog.ErrorContext(ctx, "updating the search index", "error", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(followInterval):
		}
	}
}
