package export

import (
	"context"
	"io"
	"iter"
	"slices"

	"github.com/polyshelf/polyshelf/ingest/marc"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/affinity"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/curation"
	"github.com/polyshelf/polyshelf/store"
)

const (
	// recordsAtOnce is how many records are read, and held in memory, together.
	recordsAtOnce = 500
	// topicsInRecord is the most topics that one record names.
	topicsInRecord = 5
	// carriersTried is how many of a heading's books are searched for its MARC coding.
	carriersTried = 5
)

// MARCXML writes one record for each book, in order of key. A record keeps its
// original fields, and gains the headings that librarians have accepted and the
// names of the book's main topics, each with an 883 that says how it was made.
func MARCXML(ctx context.Context, w io.Writer, db *store.Store, s *collection.Snapshot) error {
	return writeRecords(ctx, w, db, s, marc.WriteXML)
}

// ISO2709 is [MARCXML] in MARC's binary form.
func ISO2709(ctx context.Context, w io.Writer, db *store.Store, s *collection.Snapshot) error {
	return writeRecords(ctx, w, db, s, marc.WriteBinary)
}

func writeRecords(ctx context.Context, w io.Writer, db *store.Store, s *collection.Snapshot,
	write func(io.Writer, iter.Seq2[*marc.Record, error]) error,
) (err error) {
	c := catalogue{snapshot: s}
	if c.accepted, err = db.AcceptedHeadings(ctx); err != nil {
		return err
	}
	if err := c.findCodings(ctx, db); err != nil {
		return err
	}
	return write(w, func(yield func(*marc.Record, error) bool) {
		for stored, err := range storedRecords(ctx, db, s.Books) {
			var record *marc.Record
			if err == nil {
				record, err = c.enrich(stored.book, stored.Record)
			}
			if !yield(record, err) {
				return
			}
		}
	})
}

type storedRecord struct {
	model.Record
	book *collection.Book
}

// storedRecords yields the records of some books, and ends with the first error.
func storedRecords(ctx context.Context, db *store.Store, books []*collection.Book) iter.Seq2[storedRecord, error] {
	return func(yield func(storedRecord, error) bool) {
		for batch := range slices.Chunk(books, recordsAtOnce) {
			records, err := db.Records(ctx, each(batch, func(b *collection.Book) model.BookID { return b.ID }))
			if err != nil {
				yield(storedRecord{}, err)
				return
			}
			for i, record := range records {
				if !yield(storedRecord{record, batch[i]}, nil) {
					return
				}
			}
		}
	}
}

// catalogue holds what an export adds to the stored records.
type catalogue struct {
	snapshot *collection.Snapshot
	accepted map[model.BookID][]*curation.Edit
	// codings has, by subject ID, the accepted headings that some MARC record here carries.
	codings map[string]coding
}

// coding is a heading as a cataloguer wrote it.
type coding struct {
	heading model.Heading
	field   marc.Field
}

// findCodings looks for each accepted heading in the records of books that were
// catalogued with it.
func (c *catalogue) findCodings(ctx context.Context, db *store.Store) error {
	var carriers []*collection.Book
	for _, subject := range c.acceptedSubjects() {
		catalogued := slices.DeleteFunc(slices.Clone(subject.Books), func(b *collection.Book) bool {
			return slices.ContainsFunc(c.accepted[b.ID], func(e *curation.Edit) bool { return e.Key == subject.ID })
		})
		carriers = append(carriers, catalogued[:min(carriersTried, len(catalogued))]...)
	}
	c.codings = make(map[string]coding)
	for stored, err := range storedRecords(ctx, db, carriers) {
		if err != nil {
			return err
		}
		for _, subject := range stored.book.Subjects {
			if _, known := c.codings[subject.ID]; known {
				continue
			}
			if field, ok := marc.CataloguedField(stored.Original, subject.Heading); ok {
				c.codings[subject.ID] = coding{subject.Heading, field}
			}
		}
	}
	return nil
}

// acceptedSubjects lists the subjects that have been accepted for any book, in order.
func (c *catalogue) acceptedSubjects() []*collection.Subject {
	ids := make(map[string]bool)
	for _, edits := range c.accepted {
		for _, e := range edits {
			ids[e.Key] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(c.snapshot.Subjects), func(s *collection.Subject) bool { return !ids[s.ID] })
}

// enrich makes a book's record. The topics that an earlier export named give way to
// the present ones, and stay only while the book has not been analysed here.
func (c *catalogue) enrich(b *collection.Book, stored model.Record) (*marc.Record, error) {
	record, err := marc.FromRecord(b.Key, stored)
	if err != nil {
		return nil, err
	}
	if b.Placed {
		record.RemoveMadeTerms()
	}
	c.addHeadings(record, c.accepted[b.ID])
	c.addTopics(record, b)
	return record, nil
}

// addHeadings passes over those that the record has gained since they were accepted.
func (c *catalogue) addHeadings(record *marc.Record, accepted []*curation.Edit) {
	for _, e := range accepted {
		if slices.ContainsFunc(record.Headings(), func(h model.Heading) bool { return collection.SubjectID(h.Parts) == e.Key }) {
			continue
		}
		field := marc.HeadingField(e.Heading)
		if coded := c.codings[e.Key]; coded.heading.Equal(e.Heading) {
			field = coded.field
		}
		record.AddMade(field, marc.Provenance{
			Process: "heading suggestion, accepted by a librarian", Reviewed: true, Confidence: e.Confidence, Date: e.When,
		})
	}
}

// addTopics names the book's main topics as free terms, with its share of each as the confidence.
// The largest is named however small it is.
func (c *catalogue) addTopics(record *marc.Record, b *collection.Book) {
	var names []string
	for _, h := range b.Holdings {
		if len(names) == topicsInRecord || len(names) > 0 && !affinity.Has(&h) {
			return
		}
		if h.Topic.Hidden || slices.Contains(names, h.Topic.Name) {
			continue
		}
		names = append(names, h.Topic.Name)
		m := c.snapshot.Model
		record.AddMade(marc.TermField(h.Topic.Name), marc.Provenance{
			Process: "topic model (" + string(m.Settings.Method) + ")", Reviewed: h.Topic.Edits.Name != "",
			Confidence: min(h.Share, 1), Date: m.Trained,
		})
	}
}
