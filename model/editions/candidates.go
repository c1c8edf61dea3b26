package editions

import (
	"slices"

	"github.com/polyshelf/polyshelf/model"
)

// A shingle that more books than this have is a stock phrase.
const mostOwners = 200

// Candidates returns, for each book, the others with which it has enough
// fingerprints in common for [Compare] to be worth calling.
func Candidates(books [][]model.Fingerprint) [][]int32 {
	all := ownerships(books)
	// In a large library half of all hashes are shared by chance, so a book keeps no
	// more of each than where its owners begin.
	starts := make([][]uint32, len(books))
	for start := 0; start < len(all); {
		owners := ofFirstHash(all[start:])
		if len(owners) > 1 && len(owners) <= mostOwners {
			for _, o := range owners {
				starts[o.book()] = append(starts[o.book()], uint32(start))
			}
		}
		start += len(owners)
	}
	candidates := make([][]int32, len(books))
	var shared model.Accumulator
	for b := range books {
		for _, start := range starts[b] {
			for _, o := range ofFirstHash(all[start:]) {
				shared.Add(o.book(), 1)
			}
		}
		for _, match := range shared.Take() {
			if match.Value >= fewestMatches && int(match.Index) != b {
				candidates[b] = append(candidates[b], match.Index)
			}
		}
	}
	return candidates
}

// ownership is a hash above the position of a book that has it.
type ownership uint64

func (o ownership) hash() uint32 { return uint32(o >> 32) }
func (o ownership) book() int32  { return int32(o) }

// ownerships returns those of all the books, in order.
func ownerships(books [][]model.Fingerprint) []ownership {
	count := 0
	for _, prints := range books {
		count += len(prints)
	}
	all := make([]ownership, 0, count)
	for b, prints := range books {
		for _, p := range prints {
			all = append(all, ownership(p.Hash)<<32|ownership(b))
		}
	}
	slices.Sort(all)
	return all
}

// ofFirstHash returns the ownerships that open a list and have one hash.
func ofFirstHash(list []ownership) []ownership {
	n := 1
	for n < len(list) && list[n].hash() == list[0].hash() {
		n++
	}
	return list[:n]
}
