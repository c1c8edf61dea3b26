package collection

import "github.com/polyshelf/polyshelf/model"

// Visitor places a text beside the library's books without adding it to them. It can
// be given to [Snapshot.Related] and [Snapshot.Shelves], and no book leads back to it.
func (s *Snapshot) Visitor(book *model.Book, p *model.Placement) *Book {
	b := &Book{Book: book, Placed: true, Late: true, neighbours: p.Neighbours}
	b.Work = b
	s.hold(b, p.Topics)
	for _, overlap := range p.Overlaps {
		if other := s.booksByID[overlap.Book]; other != nil {
			b.Editions = append(b.Editions, Edition{Overlap: overlap, Book: other})
		}
	}
	b.crowding = 1 // It scales every closeness alike, so any value ranks them the same.
	return b
}
