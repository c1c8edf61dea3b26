package importing

import (
	"slices"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/store"
)

// offer is the claim that an arriving text has to be its book's text.
type offer struct {
	// made is false if the book has been offered these very pages before.
	made bool
	// replaces is the digest of what the same source brought last time. If the book
	// still has that text, the offer is taken however poor it is.
	replaces string
}

// accepts reports whether a book takes an arriving text in place of its own.
func accepts(book *store.Entry, a *arrival) bool {
	t := a.item.Text
	switch {
	case !a.offer.made:
		return false
	case book.Digest == "" || book.Digest == a.offer.replaces:
		return true
	}
	return len(t.Pages) > 0 && merit(t.Pagination, t.CountsOnly) >= merit(book.Pagination, book.CountsOnly)
}

// merit is higher for a text that can be read, and then for truer pages.
func merit(pagination model.Pagination, countsOnly bool) int {
	if countsOnly {
		return -1
	}
	return slices.Index([]model.Pagination{model.PagesInvented, model.PagesRecovered, model.PagesPrinted}, pagination)
}
