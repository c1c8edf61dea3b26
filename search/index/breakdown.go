package index

import (
	"context"
	"errors"
	"sync"

	"github.com/blevesearch/bleve/v2/index/scorch"
	bleve "github.com/blevesearch/bleve_index_api"
)

// A file that is damaged while it is open can make one of scorch's own goroutines
// panic. Scorch recovers, but that goroutine is gone with whatever locks it held, and
// every later write waits for ever. It tells only a callback, which must be registered
// under a name when the process starts.

const breakdownCallback = "polyshelf"

// breakdowns holds the [context.CancelCauseFunc] of each open index, by its directory.
var breakdowns sync.Map

func init() {
	scorch.RegistryAsyncErrorCallbacks[breakdownCallback] = func(err error, dir string) {
		if report, open := breakdowns.Load(dir); open && errors.Is(err, scorch.ErrAsyncPanic) {
			report.(context.CancelCauseFunc)(err)
		}
	}
}

// write stores a batch, unless the index breaks down first.
func (s *segments) write(batch *bleve.Batch) error {
	written := make(chan error, 1)
	go func() { written <- guarded(func() error { return s.Batch(batch) }) }()
	select {
	case err := <-written:
		return suspect(err)
	case <-s.working.Done():
		return suspect(context.Cause(s.working))
	}
}

// note stores one of the things that the index records about itself.
func (s *segments) note(key, value []byte) error {
	batch := bleve.NewBatch()
	batch.SetInternal(key, value)
	return s.write(batch)
}
