package importing

import (
	"context"
	"maps"
	"reflect"
	"slices"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/store"
)

// batch is the work of one transaction.
type batch struct {
	*run
	arrivals []*arrival
	// related are the accessions that the arrivals can affect.
	related []*store.Accession

	// reviewed are the books whose records must be worked out again.
	reviewed map[model.BookID]bool
	// These hold what has changed, and must be stored.
	accessions, pairings map[store.AccessionID]*store.Accession
	entries              map[model.BookID]*store.Entry
	texts                map[model.BookID]*arrival
}

func newBatch(r *run, arrivals []*arrival) *batch {
	return &batch{
		run:        r,
		arrivals:   slices.DeleteFunc(slices.Clone(arrivals), func(a *arrival) bool { return a.refusal != nil }),
		reviewed:   map[model.BookID]bool{},
		accessions: map[store.AccessionID]*store.Accession{},
		pairings:   map[store.AccessionID]*store.Accession{},
		entries:    map[model.BookID]*store.Entry{},
		texts:      map[model.BookID]*arrival{},
	}
}

// decide works out on the desk all that the arrivals change. It only reads s.
func (b *batch) decide(ctx context.Context, s *store.Store) error {
	if err := s.UseIndexes(ctx); err != nil {
		return err
	}
	if err := b.desk.loadAccessions(ctx, s, b.arrivals); err != nil {
		return err
	}
	keys := b.admitAll()
	if err := b.desk.loadEntries(ctx, s, b.booksOfArrivals(), keys); err != nil {
		return err
	}
	b.placeTexts()
	// A book may also be named by a key that it did not claim.
	if err := b.desk.loadAccessions(ctx, s, b.arrivals); err != nil {
		return err
	}
	b.pair()
	books := slices.AppendSeq(b.booksOfArrivals(), maps.Keys(b.reviewed))
	if err := b.desk.loadEntries(ctx, s, books, nil); err != nil {
		return err
	}
	return b.describeBooks(ctx, s)
}

// admitAll admits each arrival, and returns the keys that the new books would like.
func (b *batch) admitAll() (keys []string) {
	for _, a := range b.arrivals {
		if b.admit(a); a.fresh {
			b.accessions[a.accession.ID] = a.accession
			b.review(a.accession.Book, a.formerBook)
		}
		if a.opens {
			keys = append(keys, keysFor(a.accession)...)
		}
	}
	return keys
}

func (b *batch) review(books ...model.BookID) {
	for _, book := range books {
		if book != 0 {
			b.reviewed[book] = true
		}
	}
}

func (b *batch) booksOfArrivals() []model.BookID {
	var books []model.BookID
	for _, a := range b.arrivals {
		books = append(books, booksServedBy(a.accession)...)
	}
	return books
}

// booksServedBy returns the book whose text an accession brought, or those that it
// is paired with.
func booksServedBy(a *store.Accession) []model.BookID {
	if a.Book != 0 {
		return []model.BookID{a.Book}
	}
	return a.Describes
}

// placeTexts opens the new books, and gives each book the text that it accepts.
func (b *batch) placeTexts() {
	for _, a := range b.arrivals {
		if a.item.Text == nil || !a.fresh {
			continue
		}
		if a.opens {
			b.desk.open(a)
		}
		book := b.desk.entries[a.accession.Book]
		if name := keyName + book.Key; !slices.Contains(a.accession.Names, name) {
			a.accession.Names = append(a.accession.Names, name)
		}
		if a.changes = accepts(book, a); a.changes {
			t := a.item.Text
			book.Digest, book.Pages, book.Pagination, book.CountsOnly = a.accession.TextDigest, len(t.Pages), t.Pagination, t.CountsOnly
			book.Numbering = model.NumberingOf(t.Pages)
			b.entries[book.ID], b.texts[book.ID] = book, a
		}
	}
}

// pair finds the books of every record that the arrivals can affect.
func (b *batch) pair() {
	for _, a := range b.accessions {
		b.desk.file(a, a.Names...)
	}
	b.related = b.desk.related(b.arrivals)
	for _, a := range b.related {
		if a.Book != 0 {
			continue
		}
		if books := b.desk.booksOf(a); b.accessions[a.ID] != nil || !slices.Equal(books, a.Describes) {
			b.review(a.Describes...)
			b.review(books...)
			a.Describes, b.pairings[a.ID] = books, a
		}
	}
}

// describeBooks works out the record of each book under review.
func (b *batch) describeBooks(ctx context.Context, s *store.Store) error {
	sources := map[model.BookID][]*store.Accession{}
	var needed []*store.Accession
	for _, a := range b.related {
		for _, book := range booksServedBy(a) {
			if b.reviewed[book] {
				sources[book], needed = append(sources[book], a), append(needed, a)
			}
		}
	}
	if err := s.FillRecords(ctx, needed); err != nil {
		return err
	}
	for id, accessions := range sources {
		book := b.desk.entries[id]
		if record := describe(accessions); !reflect.DeepEqual(record, book.Imported) {
			book.Imported, b.entries[id] = record, book
		}
		b.catalogued[id] = slices.ContainsFunc(accessions, func(a *store.Accession) bool { return a.Rank > rankGuess })
	}
	return nil
}

// save writes what was decided.
func (b *batch) save(ctx context.Context, tx *store.Store) error {
	if err := inParallel(inOrder(b.texts), (*arrival).tokenise); err != nil {
		return err
	}
	pages, tokens := map[model.BookID][]model.Page{}, map[string][]byte{}
	for id, a := range b.texts {
		book := b.entries[id]
		book.Words, pages[id] = a.words, a.item.Text.Pages
		if book.Digest != "" {
			tokens[book.Digest] = a.tokens
		}
	}
	if err := tx.PutEntries(ctx, inOrder(b.entries)); err != nil {
		return err
	}
	if err := tx.PutPages(ctx, pages); err != nil {
		return err
	}
	if err := tx.PutTokens(ctx, tokens); err != nil {
		return err
	}
	if err := tx.PutAccessions(ctx, inOrder(b.accessions)); err != nil {
		return err
	}
	return tx.PutPairings(ctx, inOrder(b.pairings))
}

// inOrder returns a map's values in order of ID.
func inOrder[ID ~int64, V any](m map[ID]V) []V {
	values := make([]V, 0, len(m))
	for _, id := range slices.Sorted(maps.Keys(m)) {
		values = append(values, m[id])
	}
	return values
}
