package collection

import (
	"cmp"
	"slices"

	"github.com/polyshelf/polyshelf/model"
)

// Edition is another book that shares text with the book in hand.
type Edition struct {
	model.Overlap
	Book *Book
	// Confirmed reports whether a librarian has said that the two are one work.
	Confirmed bool
}

// SameWork reports whether a librarian or the overlap makes the two one work.
func (e Edition) SameWork() bool { return e.Confirmed || e.Overlap.SameWork() }

// SharesText reports whether two books are editions of one work, or one holds
// much of the other. Such books are never shelved beside each other.
func (b *Book) SharesText(other *Book) bool {
	return b.Work == other.Work || slices.ContainsFunc(b.Editions, func(e Edition) bool { return e.Book.Work == other.Work })
}

// addEdition records an overlap on both of its books, unless a librarian has
// rejected it. A book's own account of an overlap replaces the mirrored one.
func (s *Snapshot) addEdition(b *Book, overlap model.Overlap) {
	other := s.booksByID[overlap.Book]
	confirmed, judged := s.Curation.Editions[model.PairOf(b.ID, overlap.Book)]
	if other == nil || judged && !confirmed {
		return
	}
	b.Editions = slices.DeleteFunc(b.Editions, func(e Edition) bool { return e.Book == other })
	b.Editions = append(b.Editions, Edition{Overlap: overlap, Book: other, Confirmed: confirmed})
	if !slices.ContainsFunc(other.Editions, func(e Edition) bool { return e.Book == b }) {
		mirrored := model.Overlap{Book: b.ID, Share: overlap.OtherShare, OtherShare: overlap.Share}
		other.Editions = append(other.Editions, Edition{Overlap: mirrored, Book: b, Confirmed: confirmed})
	}
}

// addConfirmed joins the books that librarians have confirmed as one work, where the
// model finds no overlap.
func (s *Snapshot) addConfirmed() {
	for pair := range s.Curation.Editions {
		b := s.booksByID[pair.Low]
		if b != nil && !slices.ContainsFunc(b.Editions, func(e Edition) bool { return e.Book.ID == pair.High }) {
			s.addEdition(b, model.Overlap{Book: pair.High})
		}
	}
}

// groupWorks lets the edition with the first key stand for each work.
func (s *Snapshot) groupWorks() {
	s.addConfirmed()
	var spread func(b, work *Book)
	spread = func(b, work *Book) {
		if b.Work != nil {
			return
		}
		b.Work = work
		for _, e := range b.Editions {
			if e.SameWork() {
				spread(e.Book, work)
			}
		}
	}
	for _, b := range s.Books {
		slices.SortFunc(b.Editions, func(x, y Edition) int {
			return cmp.Or(cmp.Compare(y.Share, x.Share), cmp.Compare(x.Book.Index, y.Book.Index))
		})
		spread(b, b)
	}
}
