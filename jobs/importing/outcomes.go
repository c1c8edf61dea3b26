package importing

import (
	"slices"

	"github.com/polyshelf/polyshelf/model"
)

// outcome is a [model.Outcome] that later batches may still amend.
type outcome struct {
	model.Outcome
	book model.BookID // Set for a text.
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
	o.Status = b.statusOf(a, books)
	if a.offer.made && !a.changes {
		o.Notes = append(o.Notes, "the library has a better text of this book")
	}
	if book.Withdrawn {
		o.Notes = append(o.Notes, "the book has been withdrawn, and stays so")
	}
	return o
}

// statusOf tells what an arrival did to the books that it serves.
func (b *batch) statusOf(a *arrival, books []model.BookID) model.Status {
	justAdded := b.added[books[0]]
	altered := slices.ContainsFunc(books, func(id model.BookID) bool { return b.entries[id] != nil })
	switch {
	case a.opens:
		return model.Added
	case a.item.Text == nil && justAdded:
		return model.Paired
	case a.changes, a.fresh && altered && !justAdded:
		return model.Updated
	}
	return model.Unchanged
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
