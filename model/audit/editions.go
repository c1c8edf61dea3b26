package audit

import (
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/curation"
)

// Pair is two books that may be one work.
type Pair struct {
	First, Second *collection.Book
	// Overlap is as First sees it. It is zero if the snapshot has none.
	Overlap model.Overlap
	// Verdict is a librarian's, or nil.
	Verdict *curation.Edit
}

// Pairs returns the books that share text, those that share the most first, and then
// any others that librarians have judged.
func Pairs(s *collection.Snapshot, log *curation.Log) []Pair {
	var pairs []Pair
	listed := make(map[*curation.Edit]bool)
	for _, b := range s.Books {
		for _, e := range b.Editions {
			if b.Index < e.Book.Index {
				verdict := log.On(curation.EditionOf(b, e.Book))
				pairs = append(pairs, Pair{b, e.Book, e.Overlap, verdict})
				listed[verdict] = true
			}
		}
	}
	for _, verdict := range log.Standing(curation.KindEdition) {
		if a, b := s.BookByID(verdict.Book), s.BookByID(verdict.Other); a != nil && b != nil && !listed[verdict] {
			pairs = append(pairs, Pair{First: a, Second: b, Verdict: verdict})
		}
	}
	return descending(pairs, func(p Pair) float32 { return min(p.Overlap.Share, p.Overlap.OtherShare) })
}
