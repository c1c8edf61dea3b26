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
		other     int32
		confirmed bool
		model.Overlap
	}
	confirmed := confirmations(books, verdicts)
	matches := make([][]match, len(books))
	order := make([]int, len(books))
	for b := range books {
		order[b] = b
		for _, c := range confirmed[b] {
			matches[b] = append(matches[b], match{c, true, model.Overlap{Share: 1, OtherShare: 1}})
		}
		for _, c := range candidates[b] {
			if _, judged := verdicts[model.PairOf(books[b].ID, books[c].ID)]; judged {
				continue
			}
			if overlap, found := Compare(prints[b], prints[c]); found {
				matches[b] = append(matches[b], match{c, false, overlap})
			}
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(books[a].Words, books[b].Words) })

	repeats := make([]bool, len(books))
	drop := func(counts func(model.Overlap) bool) {
		for _, b := range order {
			var holders [][]model.Fingerprint
			for _, m := range matches[b] {
				if !repeats[m.other] && counts(m.Overlap) {
					holders, repeats[b] = append(holders, prints[m.other]), repeats[b] || m.confirmed
				}
			}
			repeats[b] = repeats[b] || len(holders) > 0 && shareHeld(prints[b], holders) >= repeatedShare
		}
	}
	drop(model.Overlap.SameWork)
	drop(func(o model.Overlap) bool { return o.OtherShare >= repeatedShare })
	drop(func(model.Overlap) bool { return true })
	return repeats
}

// confirmations lists, for each book, those that librarians say are the same work.
func confirmations(books []model.Book, verdicts map[model.BookPair]bool) [][]int32 {
	positions := make(map[model.BookID]int32, len(books))
	for i, book := range books {
		positions[book.ID] = int32(i)
	}
	confirmed := make([][]int32, len(books))
	for pair, same := range verdicts {
		low, hasLow := positions[pair.Low]
		high, hasHigh := positions[pair.High]
		if same && hasLow && hasHigh {
			confirmed[low], confirmed[high] = append(confirmed[low], high), append(confirmed[high], low)
		}
	}
	return confirmed
}
