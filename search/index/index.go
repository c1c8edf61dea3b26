// Package index keeps a bleve index of every book's record and text.
//
// The index is only a copy of what Postgres holds, and is rebuilt if it is missing,
// damaged or another library's. One process at a time can open it. That holder
// applies the change log and answers the others through a local socket, and when it
// ends, the next process to ask takes its place.
package index

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/rpc"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/polyshelf/polyshelf/store"
)

const (
	// A call waits this long, in steps, for a holder to start or stop.
	handOverTime, handOverStep = 30 * time.Second, 20 * time.Millisecond
	// maxHolders is how many holders may fail or stop under one call.
	maxHolders = 5
)

// Index is one process's access to the index. It is safe for concurrent use.
type Index struct {
	dir   string
	store *store.Store

	mu     sync.Mutex
	link   *link // Nil until it is needed.
	closed bool
}

// link leads to the holder: this process or another.
type link struct {
	local  *holder
	remote *rpc.Client
}

// New returns the index in a directory. Nothing is opened until the first call.
func New(dir string, st *store.Store) *Index { return &Index{dir: dir, store: st} }

// Close lets another process take over.
func (ix *Index) Close() {
	ix.mu.Lock()
	defer ix.mu.Unlock()
	ix.closed = true
	ix.unlink()
}

// Sync returns when every change logged before the call can be found.
func (ix *Index) Sync(ctx context.Context) error {
	_, err := call(ctx, ix, "Sync", (*holder).Sync, struct{}{})
	return err
}

// Check reads the whole index, for damage that has left a file's size and time as they
// were. Other calls are answered meanwhile. The next [Index.Sync] rebuilds a damaged index.
func (ix *Index) Check(ctx context.Context) error {
	_, err := call(ctx, ix, "Check", (*holder).Check, struct{}{})
	return err
}

// Count returns the number of books in the index.
func (ix *Index) Count(ctx context.Context) (int, error) {
	return call(ctx, ix, "Count", (*holder).Count, struct{}{})
}

// Find returns the postings of each term of a lookup, in no particular order.
func (ix *Index) Find(ctx context.Context, lookup Lookup) ([][]Posting, error) {
	lookup.abandoned = ctx.Done()
	postings, err := call(ctx, ix, "Find", (*holder).Find, lookup)
	return postings, cmp.Or(ctx.Err(), err) // An abandoned lookup is incomplete.
}

// Similar returns the other words that are spelt most nearly like a plain word,
// commonest first.
func (ix *Index) Similar(ctx context.Context, word string) ([]Word, error) {
	return call(ctx, ix, "Similar", (*holder).Similar, word)
}

// Complete returns the commonest words that have a beginning.
func (ix *Index) Complete(ctx context.Context, b Beginning) ([]Word, error) {
	return call(ctx, ix, "Complete", (*holder).Complete, b)
}

// call has the holder run one of its methods, and tries again if the holder stops.
func call[Q, A any](ctx context.Context, ix *Index, name string, method func(*holder, Q, *A) error, question Q) (A, error) {
	var none A
	for holders := 1; ; holders++ {
		l, err := ix.connect(ctx)
		if err != nil {
			return none, err
		}
		var reply A
		done := make(chan error, 1)
		go func() {
			if l.local != nil {
				done <- method(l.local, question, &reply)
			} else {
				done <- callRemote(l.remote, name, question, &reply)
			}
		}()
		select {
		case <-ctx.Done():
			return none, ctx.Err()
		case err = <-done:
		}
		if !errors.Is(err, errGone) {
			return reply, err
		}
		if ix.drop(l); holders == maxHolders {
			return none, err
		}
	}
}

func (ix *Index) connect(ctx context.Context) (*link, error) {
	for deadline := time.Now().Add(handOverTime); ; {
		l, err := ix.tryConnect(ctx)
		if !errors.Is(err, errGone) {
			return l, err
		}
		if time.Now().After(deadline) {
			return nil, fmt.Errorf("the process that holds the search index in %s does not answer: %w", ix.dir, err)
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(handOverStep):
		}
	}
}

// tryConnect becomes the holder if there is none, and otherwise dials it.
func (ix *Index) tryConnect(ctx context.Context) (*link, error) {
	ix.mu.Lock()
	defer ix.mu.Unlock()
	if ix.closed {
		return nil, errors.New("the search index is closed")
	}
	if ix.link != nil {
		return ix.link, nil
	}
	if err := os.MkdirAll(ix.dir, 0o700); err != nil {
		return nil, fmt.Errorf("make the search index: %w", err)
	}
	lock, l := flock.New(filepath.Join(ix.dir, "lock")), new(link)
	locked, err := lock.TryLock()
	switch {
	case err != nil:
		err = fmt.Errorf("lock the search index: %w", err)
	case locked:
		l.local, err = hold(ix.dir, ix.store, lock)
	default:
		l.remote, err = dial(ctx, ix.dir, ix.store.LibraryID())
	}
	if err != nil {
		return nil, err
	}
	ix.link = l
	return l, nil
}

// drop forgets a link, unless another call has replaced it already.
func (ix *Index) drop(l *link) {
	ix.mu.Lock()
	defer ix.mu.Unlock()
	if ix.link == l {
		ix.unlink()
	}
}

func (ix *Index) unlink() {
	switch l := ix.link; {
	case l == nil:
	case l.local != nil:
		l.local.stop(nil)
		<-l.local.released
	default:
		_ = l.remote.Close() // The holder may have closed it first.
	}
	ix.link = nil
}
