package importing

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/store"
)

// run is what one import remembers from batch to batch.
type run struct {
	db    *store.Store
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

// outcome is a [model.Outcome] that later batches may still amend.
type outcome struct {
	model.Outcome
	book model.BookID // Set for a text.
}

func newRun(s *store.Store, dry bool) *run {
	r := &run{
		db: s, dry: dry, began: time.Now().Truncate(time.Microsecond), desk: newDesk(),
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
		err = r.db.View(ctx, func(tx *store.Store) error { return b.decide(ctx, tx) })
	} else {
		err = r.db.EditCatalogue(ctx, func(tx *store.Store) (err error) {
			r.desk = newDesk()
			if r.desk.lastBook, r.desk.lastAccession, err = tx.LastIDs(ctx); err != nil {
				return err
			}
			if err := b.decide(ctx, tx); err != nil {
				return err
			}
			return b.store(ctx, tx)
		})
	}
	if err != nil {
		return fmt.Errorf("import %s: %w", arrivals[0].item.Source, err)
	}
	b.note(arrivals)
	return nil
}

// note adds the batch's outcomes, and amends those of records that have now found
// their books.
func (b *batch) note(arrivals []*arrival) {
	for _, a := range b.arrivals {
		if a.opens {
			b.added[a.accession.Book] = true
		}
	}
	for id, record := range b.pairings {
		if len(record.Describes) == 0 {
			continue
		}
		for _, position := range b.waiting[id] {
			b.outcomes[position].Status, b.outcomes[position].Key = model.Paired, b.desk.entries[record.Describes[0]].Key
		}
		delete(b.waiting, id)
	}
	for _, a := range arrivals {
		o := b.outcomeOf(a)
		if o.Status == model.Waiting {
			b.waiting[a.accession.ID] = append(b.waiting[a.accession.ID], len(b.outcomes))
		}
		b.outcomes = append(b.outcomes, o)
	}
}

func (b *batch) outcomeOf(a *arrival) outcome {
	o := outcome{Outcome: model.Outcome{Source: a.item.Source, Notes: a.item.Warnings}}
	if a.refusal != nil {
		o.Status, o.Notes = model.Skipped, []string{a.refusal.Error()}
		return o
	}
	if t := a.item.Text; t != nil {
		o.Pages, o.Pagination = len(t.Pages), t.Pagination
	}
	books := booksServedBy(a.accession)
	if len(books) == 0 {
		o.Status, o.Key, o.Title = model.Waiting, a.accession.Claim, a.accession.Title
		return o
	}
	book := b.desk.entries[books[0]]
	o.Key, o.Title, o.book = book.Key, book.Correction.Apply(book.Imported).Title, a.accession.Book
	switch {
	case a.opens:
		o.Status = model.Added
	case a.item.Text == nil && b.added[book.ID]:
		o.Status = model.Paired
	case a.changes, a.fresh && !b.added[book.ID] && slices.ContainsFunc(books, func(id model.BookID) bool { return b.entries[id] != nil }):
		o.Status = model.Updated
	default:
		o.Status = model.Unchanged
	}
	if a.offer.made && !a.changes {
		o.Notes = append(o.Notes, "the library has a better text of this book")
	}
	if book.Withdrawn {
		o.Notes = append(o.Notes, "the book has been withdrawn, and stays so")
	}
	return o
}

func (r *run) report() []model.Outcome {
	outcomes := make([]model.Outcome, len(r.outcomes))
	for i, o := range r.outcomes {
		outcomes[i] = o.Outcome
		catalogued, known := r.catalogued[o.book]
		outcomes[i].Uncatalogued = known && !catalogued
	}
	return outcomes
}
