package collection

import (
	"math"
	"slices"
)

// The most shelves that a book has, and the most books that each one shows.
const (
	MaxShelves = 6
	ShelfSize  = 10
)

const (
	// A book's shelves are chosen among so many of its largest topics.
	candidateShelves = 25
	// A shelf's appeal goes by this power of the worth of the books that it would show.
	offerPower = 6
	// A shelf with only the creator's own books still offers this much, and one that
	// repeats another keeps this share of its appeal.
	leastOffer, leastDistinction = 1e-3, 0.01
	// A book is worth this much for each book by its creator that is already shown.
	sameCreatorWorth = 0.7
)

// Shelf is one facet of a book, with the other books that share it.
type Shelf struct {
	// Own is the part that the shelf's topic has in the book in hand.
	Own *Holding
	// Books are ranked for the book in hand, one edition of each work.
	Books []*Holding
}

// facet is a shelf that a book could have.
type facet struct {
	own        *Holding
	candidates []candidate
	appeal     float64
}

// Shelves returns a book's shelves in the order shown. They are distinct facets of
// it, and while there are enough books, none stands on two of them. The result is
// shared, and must not be modified.
func (s *Snapshot) Shelves(b *Book) []Shelf {
	b.shelved.Do(func() { b.shelves = fill(b, distinctFacets(s.facets(b))) })
	return b.shelves
}

// WholeShelf ranks every other work on a topic for the book that holds own.
func (s *Snapshot) WholeShelf(own *Holding) Shelf {
	shelf := Shelf{Own: own}
	for _, c := range rank(own.Book, candidatesAmong(own.Topic.Holdings), s.closeness(own.Book)) {
		shelf.Books = append(shelf.Books, c.Holding)
	}
	return shelf
}

// facets returns the shelves that b could have. One appeals by its share of b and by
// the books of other creators that it can offer.
func (s *Snapshot) facets(b *Book) []facet {
	closeness := s.closeness(b)
	var facets []facet
	for i := 0; i < len(b.Holdings) && len(facets) < candidateShelves; i++ {
		f := facet{own: &b.Holdings[i]}
		if f.own.Topic.Hidden || !f.own.substantial() {
			continue
		}
		if f.candidates = rank(b, f.own.Topic.stock().candidates, closeness); len(f.candidates) == 0 {
			continue
		}
		offer, counted := leastOffer, 0
		for _, c := range f.candidates {
			if counted < ShelfSize && c.book.Creator() != b.Creator() {
				offer += c.worth
				counted++
			}
		}
		f.appeal = float64(f.own.Share) * math.Pow(offer, offerPower)
		facets = append(facets, f)
	}
	return facets
}

// distinctFacets picks facets by their appeal, which falls as far as they are found
// in the same books as one already picked.
func distinctFacets(facets []facet) []facet {
	var picked []facet
	for len(facets) > 0 && len(picked) < MaxShelves {
		best := 0
		for i, f := range facets {
			if f.appeal > facets[best].appeal {
				best = i
			}
		}
		books := facets[best].own.Topic.stock().presence
		picked = append(picked, facets[best])
		facets = slices.Delete(facets, best, best+1)
		for i, f := range facets {
			facets[i].appeal *= max(leastDistinction, 1-f.own.Topic.stock().presence.Dot(books))
		}
	}
	return picked
}

// fill lets the shelves take turns at choosing a book. A shelf takes one that another
// has only when it has nothing else.
func fill(b *Book, facets []facet) []Shelf {
	const takenWorth = 1e-6
	taken, creators := make(map[*Book]bool), map[string]float64{b.Creator(): 1}
	worth := func(c candidate) float64 {
		if taken[c.book.Work] {
			return c.worth * takenWorth
		}
		return c.worth * math.Pow(sameCreatorWorth, creators[c.book.Creator()])
	}
	shelves := make([]Shelf, len(facets))
	for range ShelfSize {
		for i := range facets {
			f := &facets[i]
			best, most := -1, 0.0
			for j := 0; j < len(f.candidates) && (best < 0 || f.candidates[j].worth > most); j++ {
				if w := worth(f.candidates[j]); best < 0 || w > most {
					best, most = j, w
				}
			}
			if best < 0 {
				continue
			}
			chosen := f.candidates[best].Holding
			f.candidates = slices.Delete(f.candidates, best, best+1)
			taken[chosen.Book.Work] = true
			creators[chosen.Book.Creator()]++
			shelves[i] = Shelf{Own: f.own, Books: append(shelves[i].Books, chosen)}
		}
	}
	return shelves
}
