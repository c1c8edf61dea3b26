// Package curating checks and records what librarians decide.
package curating

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/polyshelf/polyshelf/library"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/curation"
	"github.com/polyshelf/polyshelf/store"
)

// maxBatch is the most edits that can be made at once.
const maxBatch = 5000

// Desk reads and adds to a library's log of edits. It is safe for concurrent use, and
// any number of desks may serve one library.
type Desk struct {
	lib *library.Library
	log atomic.Pointer[curation.Log]
	// writing keeps editors from waiting inside transactions, where they could take
	// the connections that the one whose turn it is needs.
	writing sync.Mutex
}

// NewDesk returns a desk for a library.
func NewDesk(lib *library.Library) *Desk {
	d := &Desk{lib: lib}
	d.log.Store(curation.NewLog(nil))
	return d
}

// Log returns every edit so far. When there is no new one it costs one small query.
func (d *Desk) Log(ctx context.Context) (*curation.Log, error) {
	known := d.log.Load()
	later, err := d.lib.Store.EditsAfter(ctx, known.Last())
	if err != nil || len(later) == 0 {
		return known, err
	}
	log := curation.NewLog(slices.Concat(known.Edits, later))
	d.log.CompareAndSwap(known, log)
	return log, nil
}

// Decision makes edits for the published library as it stands.
type Decision func(*collection.Snapshot, *curation.Log) ([]curation.Edit, error)

// Record makes all of a decision's edits or none, while no other edit can be made. It
// returns the ID of their batch, or 0 if they would change nothing.
func (d *Desk) Record(ctx context.Context, who string, decide Decision) (batch curation.EditID, err error) {
	d.writing.Lock()
	defer d.writing.Unlock()
	err = d.lib.Store.Curate(ctx, func(tx *store.Store) error {
		snapshot, err := d.lib.Snapshot(ctx)
		if err != nil {
			return err
		}
		log, err := d.Log(ctx)
		if err != nil {
			return err
		}
		edits, err := decide(snapshot, log)
		if err != nil {
			return err
		}
		if len(edits) > maxBatch {
			return model.Errorf(model.ErrTooLarge, "At most %d edits can be made at once.", maxBatch)
		}
		next := log.With(who, time.Now(), edits)
		if next.Last() == log.Last() {
			return nil
		}
		if err := curation.CheckNames(snapshot, next.Curation()); err != nil {
			return err
		}
		batch = log.Last() + 1
		return tx.AppendEdits(ctx, next, next.Batch(batch))
	})
	return batch, err
}
