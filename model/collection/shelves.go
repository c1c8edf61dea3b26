package collection

import (
	"cmp"
	"math"
	"slices"

	"github.com/polyshelf/polyshelf/model"
)

// The most shelves that a book has, and the most books that each one shows.
const (
	MaxShelves = 6
	ShelfSize  = 10
)

const (
	// A book's shelves are chosen among its largest topics, and filled from the
	// books that have most of each.
	candidateShelves = 25
	candidateBooks   = 500
	// A book's worth on a shelf goes by this power of the topic's share of it.
	sharePower = 0.08
	// A shelf's appeal goes by this power of the worth of the books that it would show.
	offerPower = 4
	// A shelf with only the creator's own books still offers this much, and one that
	// repeats another keeps this share of its appeal.
	leastOffer, leastDistinction = 1e-3, 0.01
	// Books that are no neighbours count as this much of the furthest that is.
	strangerCloseness = 0.7
	// A book is worth this much for each book by its creator that is already shown.
	sameCreatorWorth = 0.5
)

// Shelf is one facet of a book, with the other books that share it.
type Shelf struct {
	// Own is the part that the shelf's topic has in the book in hand.
	Own *Holding
	// Books are ranked for the book in hand, one edition of each work.
	Books []*Holding
}

// candidate is a book that could stand on a shelf, with its worth there.
type candidate struct {
	*Holding
	worth float64
	place int // Among the topic's books. It breaks ties, at less cost than a stable sort.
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
	for _, c := range rank(own.Book, own.Topic.Holdings, s.closeness(own.Book)) {
		shelf.Books = append(shelf.Books, c.Holding)
	}
	return shelf
}

// closeness returns how close each book is to b. Those that are not its neighbours
// are all alike.
func (s *Snapshot) closeness(b *Book) func(*Book) float32 {
	near := make(map[*Book]float32, len(b.neighbours))
	far := float32(1)
	for _, n := range s.neighbours(b) {
		near[n.Book], far = n.Closeness, strangerCloseness*n.Closeness
	}
	return func(other *Book) float32 { return cmp.Or(near[other], far) }
}

// rank orders a topic's books for b: by how much they resemble it, and by how much
// of them the topic has.
func rank(b *Book, holdings []*Holding, closeness func(*Book) float32) []candidate {
	ranked := make([]candidate, 0, len(holdings))
	for i, h := range holdings {
		if h.substantial() && !b.SharesText(h.Book) {
			near := float64(closeness(h.Book))
			ranked = append(ranked, candidate{h, math.Pow(float64(h.Share), sharePower) * near * near, i})
		}
	}
	slices.SortFunc(ranked, func(x, y candidate) int { return cmp.Or(cmp.Compare(y.worth, x.worth), x.place-y.place) })
	return firstOfEachWork(ranked, len(ranked), func(c candidate) *Book { return c.Book })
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
		holdings := f.own.Topic.Holdings
		if f.candidates = rank(b, holdings[:min(len(holdings), candidateBooks)], closeness); len(f.candidates) == 0 {
			continue
		}
		offer, counted := leastOffer, 0
		for _, c := range f.candidates {
			if counted < ShelfSize && c.Book.Creator() != b.Creator() {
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
		books := facets[best].own.Topic.books()
		picked = append(picked, facets[best])
		facets = slices.Delete(facets, best, best+1)
		for i, f := range facets {
			facets[i].appeal *= max(leastDistinction, 1-f.own.Topic.books().Dot(books))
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
		if taken[c.Book.Work] {
			return c.worth * takenWorth
		}
		return c.worth * math.Pow(sameCreatorWorth, creators[c.Book.Creator()])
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

// books returns a unit vector of the topic's presence in the books that have most of it.
func (t *Topic) books() model.Vector {
	t.profiled.Do(func() {
		for _, h := range t.Holdings[:min(len(t.Holdings), candidateBooks)] {
			t.profile = append(t.profile, model.Entry{Index: int32(h.Book.Index), Value: float32(math.Sqrt(float64(h.Share)))})
		}
		slices.SortFunc(t.profile.Normalise(), model.ByIndex)
	})
	return t.profile
}
