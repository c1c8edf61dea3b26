package library

import (
	"context"
	"math"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/store"
)

// view is a snapshot with what it was made from, most of which the next one reuses.
type view struct {
	revision store.Revision
	contents collection.Contents
	snapshot *collection.Snapshot
}

// unread is a view that every revision is newer than.
var unread = &view{revision: store.Revision{Catalogue: -1, Model: -1, Curation: -1}}

func (v *view) covers(r store.Revision) bool {
	return v.revision.Catalogue >= r.Catalogue && v.revision.Model >= r.Model && v.revision.Curation >= r.Curation
}

// viewCache keeps the latest view, and has one caller at a time renew it.
type viewCache struct {
	latest   atomic.Pointer[view]
	renewing *semaphore.Weighted
}

func newViewCache() *viewCache {
	c := &viewCache{renewing: semaphore.NewWeighted(1)}
	c.latest.Store(unread)
	return c
}

// get returns the latest view if it is good enough, and otherwise a renewed one.
func (c *viewCache) get(ctx context.Context, good func(*view) bool, renew func(context.Context, *view) (*view, error)) (*view, error) {
	if v := c.latest.Load(); good(v) {
		return v, nil
	}
	if err := c.renewing.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer c.renewing.Release(1)
	v := c.latest.Load()
	if good(v) {
		return v, nil
	}
	// Others wait for this work, so it goes on even if its own caller gives up.
	v, err := renew(context.WithoutCancel(ctx), v)
	if err == nil {
		c.latest.Store(v)
	}
	return v, err
}

// Snapshot returns the library as it is now, with every change that any process
// has committed. When nothing has changed it costs one small query.
func (l *Library) Snapshot(ctx context.Context) (*collection.Snapshot, error) {
	return l.snapshot(ctx, l.published, 0)
}

// SnapshotOf returns the library as it would be if a model were published.
func (l *Library) SnapshotOf(ctx context.Context, id model.ModelID) (*collection.Snapshot, error) {
	return l.snapshot(ctx, l.previewed, id)
}

// snapshot returns a current snapshot with a model, where 0 is the published one.
func (l *Library) snapshot(ctx context.Context, cache *viewCache, id model.ModelID) (*collection.Snapshot, error) {
	now, err := l.Store.Revision(ctx)
	if err != nil {
		return nil, err
	}
	good := func(v *view) bool { return v.covers(now) && (id == 0 || v.holds(id)) }
	v, err := cache.get(ctx, good, func(ctx context.Context, old *view) (*view, error) {
		next := *old
		if err := l.Store.View(ctx, func(tx *store.Store) error { return next.reload(ctx, tx, id) }); err != nil {
			return nil, err
		}
		next.snapshot = collection.New(next.contents)
		return &next, nil
	})
	if err != nil {
		return nil, err
	}
	return v.snapshot, nil
}

func (v *view) holds(id model.ModelID) bool {
	return v.contents.Model != nil && v.contents.Model.ID == id
}

// reload reads the parts whose revisions have moved.
func (v *view) reload(ctx context.Context, tx *store.Store, id model.ModelID) error {
	now, err := tx.Revision(ctx)
	if err == nil && now.Catalogue != v.revision.Catalogue {
		err = v.reloadBooks(ctx, tx)
	}
	if err == nil && (now.Model != v.revision.Model || id != 0 && !v.holds(id)) {
		err = v.reloadModel(ctx, tx, id)
	}
	if err == nil && now.Curation != v.revision.Curation {
		v.contents.Curation, err = tx.Curation(ctx)
	}
	v.revision = now
	return err
}

// reloadBooks reads only the books that have changed.
func (v *view) reloadBooks(ctx context.Context, tx *store.Store) error {
	changes, err := tx.Changes(ctx, v.revision.Catalogue, math.MaxInt32)
	if err != nil {
		return err
	}
	changed := make(map[model.BookID]bool, len(changes))
	for _, c := range changes {
		changed[c.Book.ID] = true
	}
	books := slices.DeleteFunc(slices.Clone(v.contents.Books), func(b model.Book) bool { return changed[b.ID] })
	for _, c := range changes {
		if !c.Withdrawn {
			books = append(books, c.Book)
		}
	}
	v.contents.Books = books
	return nil
}

func (v *view) reloadModel(ctx context.Context, tx *store.Store, id model.ModelID) (err error) {
	if id == 0 {
		if id, err = tx.Published(ctx); err != nil {
			return err
		}
	}
	if id == 0 {
		v.contents.Model, v.contents.Placements = nil, nil
		return nil
	}
	if v.holds(id) {
		return v.reloadLate(ctx, tx, id)
	}
	if v.contents.Model, err = tx.Model(ctx, id); err != nil {
		return err
	}
	v.contents.Placements, err = tx.Placements(ctx, id)
	return err
}

// reloadLate reads the only placements of a model that can change.
func (v *view) reloadLate(ctx context.Context, tx *store.Store, id model.ModelID) error {
	late, err := tx.LatePlacements(ctx, id)
	if err != nil {
		return err
	}
	v.contents.Placements = model.Supersede(v.contents.Placements, late, func(p model.Placement) model.BookID { return p.Book })
	return nil
}
