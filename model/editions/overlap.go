package editions

import (
	"math"
	"slices"

	"github.com/polyshelf/polyshelf/model"
)

const (
	fewestMatches = 8
	// One book must hold this much of the other. Quotation stays below it.
	leastShare = 0.4
	// A stretch of this many fingerprints is shared if any of them is, so that
	// misread words do not count as different text.
	stretch = 3
	// A range of pages leaves out one match in this many at each end, so that a phrase
	// that recurs far away does not stretch it.
	matchesPerStray = 50
)

// Compare reports how much text a book shares with another, if it is enough to
// matter. It leaves the overlap's Book for the caller.
func Compare(own, other []model.Fingerprint) (model.Overlap, bool) {
	if len(own) == 0 || len(other) == 0 {
		return model.Overlap{}, false
	}
	limit := commonLimit(own, other)
	own, other = below(own, limit), below(other, limit)
	ownMatches, otherMatches := matches(own, other)
	if len(ownMatches) < fewestMatches {
		return model.Overlap{}, false
	}
	share, _ := coverage(own, ownMatches)
	otherShare, pages := coverage(other, otherMatches)
	if max(share, otherShare) < leastShare {
		return model.Overlap{}, false
	}
	stray := len(pages) / matchesPerStray
	return model.Overlap{Share: share, OtherShare: otherShare, OtherFirst: pages[stray], OtherLast: pages[len(pages)-1-stray]}, true
}

// shareHeld returns the share of a book that some others hold between them.
func shareHeld(own []model.Fingerprint, others [][]model.Fingerprint) float32 {
	own = below(own, commonLimit(append(others, own)...))
	var held []int
	for _, other := range others {
		inOwn, _ := matches(own, other)
		held = append(held, inOwn...)
	}
	share, _ := coverage(own, held)
	return share
}

// commonLimit returns the hash below which all the books have kept their fingerprints.
func commonLimit(books ...[]model.Fingerprint) uint32 {
	limit := uint32(math.MaxUint32)
	for _, book := range books {
		if len(book) > 0 {
			limit = min(limit, book[len(book)-1].Hash)
		}
	}
	return max(keptHashes, limit)
}

// matches returns the positions in each book of the fingerprints that both have.
func matches(a, b []model.Fingerprint) (inA, inB []int) {
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch {
		case a[i].Hash < b[j].Hash:
			i++
		case a[i].Hash > b[j].Hash:
			j++
		default:
			inA, inB = append(inA, i), append(inB, j)
			i++
			j++
		}
	}
	return inA, inB
}

// coverage returns the share of a book that its matches cover, and their pages in order.
func coverage(book []model.Fingerprint, matches []int) (float32, []int32) {
	matched := make([]bool, len(book))
	for _, i := range matches {
		matched[i] = true
	}
	inOrder := make([]uint64, len(book)) // A page above a position.
	for i, mark := range book {
		inOrder[i] = uint64(mark.Page)<<32 | uint64(i)
	}
	slices.Sort(inOrder)
	var pages []int32
	covered := 0
	for part := range slices.Chunk(inOrder, stretch) {
		before := len(pages)
		for _, mark := range part {
			if matched[uint32(mark)] {
				pages = append(pages, int32(mark>>32))
			}
		}
		if len(pages) > before {
			covered += len(part)
		}
	}
	return float32(covered) / float32(len(book)), pages
}
