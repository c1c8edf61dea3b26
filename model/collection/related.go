package collection

import (
	"cmp"
	"math"
	"slices"
)

// A book's crowding is its mean similarity to this many nearest books.
const crowd = 10

// Neighbour is a book that resembles another as a whole.
type Neighbour struct {
	Book       *Book
	Similarity float32
	// Closeness is about 1 for books as alike as either is to its usual neighbours.
	Closeness float32
}

// Related returns up to limit books that resemble b as a whole, best first, one
// edition of each work and none that shares b's text.
func (s *Snapshot) Related(b *Book, limit int) []Neighbour {
	return firstOfEachWork(s.neighbours(b), limit, func(n Neighbour) *Book { return n.Book })
}

// neighbours ranks b's neighbours by closeness. That discounts the general books
// which resemble a great many, and would otherwise be on every list.
func (s *Snapshot) neighbours(b *Book) []Neighbour {
	near := make([]Neighbour, 0, len(b.neighbours))
	for _, n := range b.neighbours {
		if other := s.booksByID[n.Book]; other != nil && !b.SharesText(other) {
			near = append(near, Neighbour{other, n.Similarity, n.Similarity / float32(math.Sqrt(b.crowding*other.crowding))})
		}
	}
	slices.SortStableFunc(near, func(x, y Neighbour) int { return cmp.Compare(y.Closeness, x.Closeness) })
	return near
}

func (s *Snapshot) measureCrowding() {
	const least = 0.05 // A book that resembles nothing is not thereby close to anything.
	for _, b := range s.Books {
		sum, count := 0.0, 0
		for _, n := range b.neighbours {
			if other := s.booksByID[n.Book]; other != nil && !b.SharesText(other) {
				sum += float64(n.Similarity)
				if count++; count == crowd {
					break
				}
			}
		}
		b.crowding = max(least, sum/float64(max(1, count)))
	}
}

// firstOfEachWork filters a ranking in place, and ends it at limit.
func firstOfEachWork[T any](ranked []T, limit int, book func(T) *Book) []T {
	seen, kept := make(map[*Book]bool), 0
	return slices.DeleteFunc(ranked, func(item T) bool {
		b := book(item)
		if kept == limit || seen[b.Work] {
			return true
		}
		if len(b.Editions) > 0 { // Most books have none, and are spared the map.
			seen[b.Work] = true
		}
		kept++
		return false
	})
}
