package telling

import (
	"cmp"
	"math"
	"slices"
)

const (
	// MinCount is how often a book must use a word for it to be called distinctive,
	// which keeps out one-off words and scanning errors.
	MinCount = 3
	// minShared is how often each book must use a word for it to be called shared.
	minShared = 2
	// minRatio is how many times as often, for its length, a book must use a word
	// for it to be called distinctive.
	minRatio = 3
	// smoothing is added to every count.
	smoothing = 0.5
)

// Term is a word with its uses in each of two books.
type Term struct {
	Word   string
	Counts [2]int

	score float64
}

// Comparison sets two books' words for a topic side by side, most telling first.
type Comparison struct {
	Distinctive [2][]Term
	Shared      []Term
}

// Compare finds each book's distinctive words by their smoothed log-odds ratio
// against the other book, weighted by the root of their count. The other words
// that both use are shared, and ranked by their lesser frequency.
func Compare(books [2]Usage) Comparison {
	var c Comparison
	for side, book := range books {
		for folded, w := range book.Words {
			term := Term{Word: w.Form, Counts: [2]int{books[0].Count(folded), books[1].Count(folded)}}
			own, other := term.Counts[side], term.Counts[1-side]
			ratio := logOdds(own, book.Total) - logOdds(other, books[1-side].Total)
			switch {
			case ratio >= math.Log(minRatio) && own >= MinCount:
				term.score = ratio * math.Sqrt(float64(own))
				c.Distinctive[side] = append(c.Distinctive[side], term)
			case side == 0 && math.Abs(ratio) < math.Log(minRatio) && min(own, other) >= minShared:
				term.score = min(float64(own)/float64(book.Total), float64(other)/float64(books[1].Total))
				c.Shared = append(c.Shared, term)
			}
		}
	}
	for _, terms := range [][]Term{c.Distinctive[0], c.Distinctive[1], c.Shared} {
		slices.SortFunc(terms, func(a, b Term) int { return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.Word, b.Word)) })
	}
	return c
}

func logOdds(count, total int) float64 {
	return math.Log((float64(count) + smoothing) / (float64(total-count) + smoothing))
}
