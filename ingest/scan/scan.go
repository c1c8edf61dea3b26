// Package scan reads OCR that keeps a scanned book's leaves: hOCR, and the
// Internet Archive's DjVu XML and search text. It joins them, by leaf number,
// with the Archive's lists of hidden leaves and printed page numbers.
package scan

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"slices"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/pagination"
)

// Book is the OCR of a book, leaf by leaf.
type Book struct {
	// Identifier is the Archive's, if the file gives it.
	Identifier string
	Pages      []model.Page
	// leaves has the leaf number of each page, if the file gives them all.
	leaves []int
}

// Text returns the leaves that readers are shown. With an identifier, each page
// links to its scan at the Archive.
func (b *Book) Text(plan Plan, identifier string) *model.Text {
	// A list of shown leaves hides the rest, unless it is too short to be this book's.
	onlyListed := b.leaves == nil && !plan.complete && 2*len(plan.leaves) >= len(b.Pages)
	var pages []model.Page
	for i, number := range b.leafNumbers(plan) {
		leaf, listed := plan.leaves[number]
		if leaf.hidden || onlyListed && !listed {
			continue
		}
		page := b.Pages[i]
		page.Label = cmp.Or(leaf.label, page.Label)
		if identifier != "" {
			page.ScanURL = fmt.Sprintf("https://archive.org/details/%s/page/leaf%d", url.PathEscape(identifier), number)
		}
		pages = append(pages, page)
	}
	return pagination.Printed(pages)
}

// leafNumbers tells which leaf each page is. A file without numbers has a page
// for every leaf, or for every shown leaf, and only the count says which.
func (b *Book) leafNumbers(plan Plan) []int {
	if b.leaves != nil {
		return b.leaves
	}
	all := slices.Sorted(maps.Keys(plan.leaves))
	shown := slices.DeleteFunc(slices.Clone(all), func(n int) bool { return plan.leaves[n].hidden })
	switch len(b.Pages) {
	case len(all):
		return all
	case len(shown):
		return shown
	}
	numbers := make([]int, len(b.Pages))
	for i := range numbers {
		numbers[i] = i
	}
	return numbers
}
