package importing

import (
	"fmt"
	"slices"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/store"
)

// keysFor returns the keys that a new book would like, best first. The suffix comes
// from the book itself, so it is the same in every library.
func keysFor(a *store.Accession) []string {
	suffixed := a.Claim + "-" + checksum(a.TextDigest + a.Title)[:8]
	return []string{a.Claim, suffixed, fmt.Sprintf("%s-%d", suffixed, a.Book)}
}

// open enters the new book that an arrival brings, under the best key that is free.
func (d *desk) open(a *arrival) {
	keys := keysFor(a.accession)
	key := keys[max(0, slices.IndexFunc(keys, func(key string) bool { return !d.keys[key] }))]
	d.entries[a.accession.Book], d.keys[key] = &store.Entry{Book: model.Book{ID: a.accession.Book, Key: key}}, true
	if key != a.accession.Claim {
		a.item.Warnings = append(a.item.Warnings, "another book has the key "+a.accession.Claim)
	}
}
