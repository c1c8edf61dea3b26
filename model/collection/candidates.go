package collection

import (
	"cmp"
	"math"
	"slices"

	"github.com/polyshelf/polyshelf/model"
)

const (
	// A shelf is filled from so many of the books that have most of its topic.
	candidateBooks = 500
	// A book's worth on a shelf goes by this power of the topic's share of it.
	sharePower = 0.05
	// One that has the topic only in passing is worth this much of that.
	passingWorth = 0.8
	// Books that are no neighbours count as this much of the furthest that is.
	strangerCloseness = 0.7
)

// candidate is a book that could stand on a shelf, with its worth there.
type candidate struct {
	*Holding
	book  *Book // The holding's, without the fetch from memory.
	worth float64
}

// stock is what all of a topic's shelves are made from: the books that have most of it.
type stock struct {
	candidates []candidate
	// presence is a unit vector of the topic's presence in them.
	presence model.Vector
}

func (t *Topic) stock() *stock {
	t.stocked.Do(func() {
		holdings := t.Holdings[:min(len(t.Holdings), candidateBooks)]
		presence := make(model.Vector, len(holdings))
		for i, h := range holdings {
			presence[i] = model.Entry{Index: int32(h.Book.Index), Value: float32(math.Sqrt(float64(h.Share)))}
		}
		slices.SortFunc(presence.Normalise(), model.ByIndex)
		t.stored = stock{candidatesAmong(holdings), presence}
	})
	return &t.stored
}

// candidatesAmong returns the holdings that may stand on a shelf, each with its worth by
// how much it has of the topic.
func candidatesAmong(holdings []*Holding) (candidates []candidate) {
	for _, h := range holdings {
		if h.substantial() {
			worth := math.Pow(float64(h.Share), sharePower)
			if !h.Notable() {
				worth *= passingWorth
			}
			candidates = append(candidates, candidate{h, h.Book, worth})
		}
	}
	return candidates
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

// rank returns a topic's candidates in their order for b: by how much they resemble it,
// and by how much of them the topic has.
func rank(b *Book, candidates []candidate, closeness func(*Book) float32) []candidate {
	worths := make(model.Vector, 0, len(candidates))
	for i, c := range candidates {
		if !b.SharesText(c.book) {
			near := closeness(c.book)
			worths = append(worths, model.Entry{Index: int32(i), Value: float32(c.worth) * near * near})
		}
	}
	slices.SortFunc(worths, model.ByValue)
	ranked := make([]candidate, len(worths))
	for i, e := range worths {
		ranked[i] = candidates[e.Index]
		ranked[i].worth = float64(e.Value)
	}
	return firstOfEachWork(ranked, len(ranked), func(c candidate) *Book { return c.book })
}
