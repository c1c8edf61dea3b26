package importing

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/store"
)

// run is what one import remembers from batch to batch.
type run struct {
	store *store.Store
	dry   bool
	began time.Time
	desk  *desk
	// met holds the accessions that an item has already answered to.
	met map[store.AccessionID]bool

	outcomes []outcome
	// added holds the books that it opened, and catalogued whether a record
	// describes each book that it has looked at.
	added, catalogued map[model.BookID]bool
	// waiting gives the positions of the outcomes of records that have no book yet.
	waiting map[store.AccessionID][]int
}

func newRun(s *store.Store, dry bool) *run {
	r := &run{
		store: s, dry: dry, began: time.Now().Truncate(time.Microsecond), desk: newDesk(),
		met:   map[store.AccessionID]bool{},
		added: map[model.BookID]bool{}, catalogued: map[model.BookID]bool{},
		waiting: map[store.AccessionID][]int{},
	}
	// A dry run's IDs stay clear of any that a real import gives out meanwhile.
	r.desk.lastBook, r.desk.lastAccession = math.MaxInt64/2, math.MaxInt64/2
	return r
}

// take deals with a batch of arrivals, whole or not at all.
func (r *run) take(ctx context.Context, arrivals []*arrival) error {
	b := newBatch(r, arrivals)
	var err error
	if r.dry {
		err = r.store.View(ctx, func(tx *store.Store) error { return b.decide(ctx, tx) })
	} else {
		err = r.store.EditCatalogue(ctx, func(tx *store.Store) (err error) {
			r.desk = newDesk()
			if r.desk.lastBook, r.desk.lastAccession, err = tx.LastIDs(ctx); err != nil {
				return err
			}
			if err := b.decide(ctx, tx); err != nil {
				return err
			}
			return b.save(ctx, tx)
		})
	}
	if err != nil {
		return fmt.Errorf("import %s: %w", arrivals[0].item.Source, err)
	}
	b.note(arrivals)
	return nil
}
