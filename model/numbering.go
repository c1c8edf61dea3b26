package model

import (
	"sort"
	"strconv"
	"strings"
)

// Numbering holds the [Page.Label] of every page of a book, compactly enough to be
// kept with the [Book]. Its runs are in order, and leave out unnumbered pages.
type Numbering []NumberRun

// NumberRun is a stretch of pages whose printed numbers count up by one.
type NumberRun struct {
	// First and Last are positions, counting from 1.
	First int32 `json:"first"`
	Last  int32 `json:"last"`
	// Prefix and Number make the first page's label. Number is zero if the label
	// does not end in one, as "xii" does not; the run is then of one page.
	Prefix string `json:"prefix,omitempty"`
	Number int    `json:"number,omitempty"`
}

// NumberingOf gathers the labels of a book's pages.
func NumberingOf(pages []Page) Numbering {
	var n Numbering
	for i, page := range pages {
		position := int32(i + 1)
		switch last := len(n) - 1; {
		case page.Label == "":
		case last >= 0 && n[last].Last == position-1 && n[last].Number > 0 && n[last].label(i+1) == page.Label:
			n[last].Last = position
		default:
			prefix, number := splitLabel(page.Label)
			n = append(n, NumberRun{First: position, Last: position, Prefix: prefix, Number: number})
		}
	}
	return n
}

// splitLabel parts "A-07" into "A-0" and 7.
func splitLabel(label string) (prefix string, number int) {
	digits := strings.TrimLeft(label[len(strings.TrimRight(label, "0123456789")):], "0")
	parsed, err := strconv.ParseInt(digits, 10, 32)
	if err != nil {
		return label, 0
	}
	return strings.TrimSuffix(label, digits), int(parsed)
}

func (r NumberRun) label(position int) string {
	if r.Number == 0 {
		return r.Prefix
	}
	return r.Prefix + strconv.Itoa(r.Number+position-int(r.First))
}

// from returns the runs that end at or after a position.
func (n Numbering) from(position int) Numbering {
	return n[sort.Search(len(n), func(i int) bool { return int(n[i].Last) >= position }):]
}

// Label returns the number printed on the page at a position, or "".
func (n Numbering) Label(position int) string {
	label, _ := n.Span(position, position)
	return label
}

// Span returns the first and last numbers printed on the pages between two
// positions. They are empty if none of those pages has one.
func (n Numbering) Span(first, last int) (from, to string) {
	for _, run := range n.from(first) {
		if int(run.First) > last {
			break
		}
		if from == "" {
			from = run.label(max(first, int(run.First)))
		}
		to = run.label(min(last, int(run.Last)))
	}
	return from, to
}

// Find returns the position of the first page with a label, in either case, or 0.
func (n Numbering) Find(label string) int {
	for _, run := range n {
		for position := int(run.First); position <= int(run.Last); position++ {
			if strings.EqualFold(run.label(position), label) {
				return position
			}
		}
	}
	return 0
}
