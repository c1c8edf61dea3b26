package editions

import (
	"cmp"
	"slices"

	"github.com/polyshelf/polyshelf/model"
)

// A book repeats others if they hold this much of it.
const repeatedShare = 0.75

// Repeats marks the books to leave out so that every text counts once, given each
// book's fingerprints, its [Candidates] and the librarians' verdicts. Of a work's
// editions the longest stays. A collection stays unless its parts are there too.
func Repeats(books []model.Book, prints [][]model.Fingerprint, candidates [][]int32, verdicts map[model.BookPair]bool) []bool {
	type match struct {
		other int32
		model.Overlap
	}
	matches := make([][]match, len(books))
	order := make([]int, len(books))
	for b := range books {
		order[b] = b
		for _, c := range candidates[b] {
			same, judged := verdicts[model.PairOf(books[b].ID, books[c].ID)]
			overlap, found := Compare(prints[b], prints[c])
			if same {
				overlap.Share, overlap.OtherShare = 1, 1
			}
			if same || found && !judged {
				matches[b] = append(matches[b], match{c, overlap})
			}
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(books[a].Words, books[b].Words) })

	repeats := make([]bool, len(books))
	drop := func(counts func(model.Overlap) bool) {
		for _, b := range order {
			var held float32
			for _, m := range matches[b] {
				if !repeats[m.other] && counts(m.Overlap) {
					held += m.Share
				}
			}
			repeats[b] = repeats[b] || held >= repeatedShare
		}
	}
	drop(model.Overlap.SameWork)
	drop(func(o model.Overlap) bool { return o.OtherShare >= repeatedShare })
	drop(func(model.Overlap) bool { return true })
	return repeats
}
