package web

import (
	"strconv"

	"github.com/polyshelf/polyshelf/model/collection"
)

// PageNumber is the number by which the page at a position is cited, as in [PageRange].
func PageNumber(b *collection.Book, position int) string {
	numbers, _ := pageNumbers(b, position, position)
	return numbers
}

// PageRange cites the pages between two positions: "p. 4", "pp. xii–9". It gives
// their printed numbers, or their positions if the book has none. Pages that a
// numbered book's own numbers cannot name have their positions in brackets: "p. [2]".
func PageRange[N Integer](b *collection.Book, first, last N) string {
	numbers, several := pageNumbers(b, int(first), int(last))
	if several {
		return "pp.\u00a0" + numbers
	}
	return "p.\u00a0" + numbers
}

// PassageRange cites the pages on which a topic is strongest in a book.
func PassageRange(h *collection.Holding) string { return PageRange(h.Book, h.Best.First, h.Best.Last) }

func pageNumbers(b *collection.Book, first, last int) (numbers string, several bool) {
	if from, to := b.Numbering.Span(first, last); from != "" && !runsBackwards(from, to) {
		return span(from, to), from != to
	}
	numbers = span(strconv.Itoa(first), strconv.Itoa(last))
	if len(b.Numbering) > 0 {
		numbers = "[" + numbers + "]"
	}
	return numbers, first != last
}

// runsBackwards is true of a range that crosses into a part numbered afresh.
func runsBackwards(from, to string) bool {
	first, _ := strconv.Atoi(from) // Zero for a numeral such as "xii".
	last, _ := strconv.Atoi(to)
	return last < first
}

func span(from, to string) string {
	if from == to {
		return from
	}
	return from + "–" + to
}
