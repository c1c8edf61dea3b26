package collection

import (
	"cmp"
	"math"
	"slices"
)

// Shelf is one facet of a book, with the other books that share it.
type Shelf struct {
	// Own is the part that the shelf's topic has in the book in hand.
	Own *Holding
	// Books are ranked for the book in hand, one edition of each work.
	Books []*Holding
}

// Neighbour is a book that resembles another as a whole.
type Neighbour struct {
	Book       *Book
	Similarity float32
}

// The most shelves that a book has, and the most books that each one shows.
const (
	MaxShelves = 6
	ShelfSize  = 10
)

// Related returns up to limit books that resemble b as a whole, best first, one
// edition of each work and none that shares b's text.
func (s *Snapshot) Related(b *Book, limit int) []Neighbour {
	var related []Neighbour
	works := make(map[*Book]bool)
	for _, n := range b.neighbours {
		other := s.booksByID[n.Book]
		if other == nil || works[other.Work] || b.SharesText(other) {
			continue
		}
		if len(related) == limit {
			break
		}
		works[other.Work] = true
		related = append(related, Neighbour{other, n.Similarity})
	}
	return related
}

// Shelves returns a book's shelves in the order shown.
func (s *Snapshot) Shelves(b *Book) []Shelf {
	var shelves []Shelf
	for i := range b.Holdings {
		if own := &b.Holdings[i]; !own.Topic.Hidden && len(shelves) < MaxShelves {
			if shelf := s.WholeShelf(own); len(shelf.Books) > 0 {
				shelf.Books = shelf.Books[:min(ShelfSize, len(shelf.Books))]
				shelves = append(shelves, shelf)
			}
		}
	}
	return shelves
}

// WholeShelf ranks every other work on a topic for the book that holds own.
func (s *Snapshot) WholeShelf(own *Holding) Shelf {
	similarity := make(map[*Book]float64)
	for _, n := range s.Related(own.Book, len(s.Books)) {
		similarity[n.Book] = float64(n.Similarity)
	}
	score := func(h *Holding) float64 {
		return math.Sqrt(float64(h.Share)) * math.Pow(similarity[h.Book]+0.01, 2)
	}
	books := slices.DeleteFunc(slices.Clone(own.Topic.Holdings), func(h *Holding) bool {
		return own.Book.SharesText(h.Book) || h.Book.Work != h.Book
	})
	slices.SortStableFunc(books, func(a, b *Holding) int { return cmp.Compare(score(b), score(a)) })
	return Shelf{Own: own, Books: books}
}
