package index

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"sync"

	"github.com/gofrs/flock"

	"github.com/polyshelf/polyshelf/store"
)

// errGone says that a holder has stopped, so the call should go to the next one.
var errGone = errors.New("the index has changed hands")

// errSuspect marks a failure of the index's own files. The holder then stops, and
// the next one checks them.
var errSuspect = errors.New("the search index failed")

func suspect(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w: %w", errSuspect, err)
}

// holder is the one process's hold on an index. Its exported methods have the
// form that net/rpc asks for, and serve this process and others alike.
type holder struct {
	store  *store.Store
	dir    string
	lock   *flock.Flock
	socket *socket

	ctx  context.Context // Ends when the holder stops.
	stop context.CancelCauseFunc
	// released is closed once another holder can start.
	released chan struct{}

	// using is held for reading by every call, and for writing to open or close.
	using    sync.RWMutex
	segments *segments
	root     os.FileInfo
	failure  error // Why segments is nil.
	updating sync.Mutex
}

// hold starts to serve an index whose lock has been taken, and gives up the lock
// when it stops. Calls wait while the index is opened.
func hold(dir string, st *store.Store, lock *flock.Flock) (*holder, error) {
	h := &holder{store: st, dir: filepath.Join(dir, "bleve"), lock: lock, released: make(chan struct{})}
	h.ctx, h.stop = context.WithCancelCause(context.Background())
	h.using.Lock()
	var err error
	if h.socket, err = listen(dir, h); err != nil {
		h.stop(err)
		return nil, errors.Join(err, lock.Unlock())
	}
	go h.run()
	return h, nil
}

func (h *holder) run() {
	h.failure = h.open()
	h.using.Unlock()
	<-h.ctx.Done()

	err := h.socket.close()
	h.using.Lock()
	defer h.using.Unlock()
	if h.segments != nil {
		err = errors.Join(err, h.close())
	}
	h.segments, h.failure = nil, errGone
	if err := errors.Join(err, h.lock.Unlock()); err != nil {
		slog.Warn("closing the search index", "error", err)
	}
	close(h.released)
}

func (h *holder) open() error {
	revision, err := h.store.Revision(h.ctx)
	if err != nil {
		return err
	}
	if h.segments, err = openSegments(h.dir, h.store.LibraryID(), revision.Catalogue); err != nil {
		return fmt.Errorf("open the search index: %w", err)
	}
	h.root, err = os.Stat(rootFile(h.dir))
	return err
}

// close spares the next holder from checking the files that this one wrote, unless
// they are suspect.
func (h *holder) close() (err error) {
	if errors.Is(context.Cause(h.ctx), errSuspect) {
		err = h.segments.distrust()
	} else {
		err = h.segments.checkChanged(context.Background())
	}
	return errors.Join(err, h.segments.close())
}

// use calls a function with the open index.
func (h *holder) use(do func(*segments) error) error {
	h.using.RLock()
	defer h.using.RUnlock()
	err := h.failure
	if err == nil {
		err = do(h.segments)
	}
	switch {
	case err != nil && h.ctx.Err() != nil:
		return errGone
	case h.failure != nil, errors.Is(err, errSuspect):
		h.stop(err)
		return fmt.Errorf("%w: %w", errGone, err)
	}
	return err
}

// Library tells which library the index is for.
func (h *holder) Library(_ struct{}, id *string) error {
	*id = h.store.LibraryID()
	return nil
}

// Sync serves [Index.Sync].
func (h *holder) Sync(struct{}, *struct{}) error {
	h.updating.Lock()
	defer h.updating.Unlock()
	return h.use(func(s *segments) error {
		if now, err := os.Stat(rootFile(h.dir)); err != nil || !os.SameFile(now, h.root) || now.Size() < h.root.Size() {
			return suspect(errors.New("its files have been removed or cut short"))
		}
		return s.update(h.ctx, h.store)
	})
}

// Check serves [Index.Check].
func (h *holder) Check(struct{}, *struct{}) error {
	return h.use(func(s *segments) error { return suspect(s.checkExcept(h.ctx, nil)) })
}

// Count serves [Index.Count].
func (h *holder) Count(_ struct{}, books *int) error {
	return answer(h, books, func(r *reader) (int, error) { return r.count, nil })
}

// Find serves [Index.Find].
func (h *holder) Find(lookup Lookup, postings *[][]Posting) error {
	return answer(h, postings, func(r *reader) ([][]Posting, error) { return r.find(lookup) })
}

// Similar serves [Index.Similar].
func (h *holder) Similar(word string, words *[]Word) error {
	return answer(h, words, func(r *reader) ([]Word, error) { return r.similar(word) })
}

// Complete serves [Index.Complete].
func (h *holder) Complete(b Beginning, words *[]Word) error {
	return answer(h, words, func(r *reader) ([]Word, error) { return r.complete(b) })
}

func answer[T any](h *holder, reply *T, ask func(*reader) (T, error)) error {
	return h.use(func(s *segments) error {
		return s.search(func(r *reader) (err error) {
			*reply, err = ask(r)
			return err
		})
	})
}
