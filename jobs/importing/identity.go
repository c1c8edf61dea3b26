package importing

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/text"
	"github.com/polyshelf/polyshelf/store"
)

// sameBookResemblance is how alike two texts must be to be one book, where their
// names alone make that likely.
const sameBookResemblance = 0.5

// admit gives an arrival its accession and, if it has a text, its book.
func (r *run) admit(a *arrival) {
	d, next := r.desk, a.accession
	rivals := slices.DeleteFunc(slices.Clone(d.named[keyName+next.Claim]), func(old *store.Accession) bool {
		return old.Claim != next.Claim || (old.Book == 0) != (a.item.Text == nil)
	})
	former := r.formerSelf(next, rivals)
	if former != nil && identical(former, next) {
		a.accession, r.met[former.ID] = former, true
		return
	}

	a.fresh, next.Arrived = true, r.began
	if copied := find(rivals, func(old *store.Accession) bool { return old.RecordDigest == next.RecordDigest }); copied != nil &&
		(former == nil || former.RecordDigest == next.RecordDigest) {
		next.Arrived = copied.Arrived // A copy of an old record is no newer than that.
	}
	if a.item.Text != nil {
		d.chooseBook(a, former, rivals)
	}
	if former == nil {
		d.lastAccession++
		next.ID = d.lastAccession
		d.accessions[next.ID] = next
	} else {
		next.ID, next.Describes = former.ID, former.Describes
		a.formerNames, a.formerBook = former.Names, former.Book
		*former = *next
		a.accession = former
	}
	r.met[next.ID] = true
	d.file(a.accession, next.Names...)
}

// formerSelf returns what the same source last brought under the same key, or nil.
// Where a file uses one key for several items, each has its own.
func (r *run) formerSelf(next *store.Accession, rivals []*store.Accession) *store.Accession {
	var former *store.Accession
	for _, old := range rivals {
		switch {
		case old.Source != next.Source:
		case identical(old, next):
			return old
		case !r.met[old.ID] && (former == nil || old.TextDigest == next.TextDigest):
			former = old
		}
	}
	return former
}

func identical(a, b *store.Accession) bool {
	return a.PageChecksum == b.PageChecksum && a.RecordDigest == b.RecordDigest && a.Rank == b.Rank
}

// chooseBook decides which book an arriving text belongs to, if not to a new one.
func (d *desk) chooseBook(a *arrival, former *store.Accession, rivals []*store.Accession) {
	next := a.accession
	if former != nil {
		// The file that a book first came from may change in any way. A copy that has
		// become another book must not overwrite the original.
		origin := find(rivals, func(old *store.Accession) bool { return old.Book == former.Book })
		if origin == former || former.TextDigest == next.TextDigest || alike(former, next) {
			next.Book = former.Book
			a.offer = offer{made: former.PageChecksum != next.PageChecksum, replaces: former.TextDigest}
			return
		}
	}
	same := find(rivals, func(old *store.Accession) bool { return next.TextDigest != "" && old.TextDigest == next.TextDigest })
	if same == nil {
		same = find(rivals, func(old *store.Accession) bool {
			return old != former && (anotherForm(old, next) || alike(old, next) && hasMoved(old.Book, rivals))
		})
	}
	if same == nil {
		d.lastBook++
		next.Book, a.offer.made, a.opens = d.lastBook, true, true
		return
	}
	next.Book = same.Book
	a.offer.made = !slices.ContainsFunc(rivals, func(old *store.Accession) bool {
		return old.Book == same.Book && old.PageChecksum == next.PageChecksum
	})
}

// anotherForm reports whether two different texts that claim one key are one book.
// In doubt they are two, since that loses nothing.
func anotherForm(a, b *store.Accession) bool {
	if a.TextDigest == "" || b.TextDigest == "" {
		return sameTitle(a, b)
	}
	if a.Identified && b.Identified {
		return a.Sketch == nil || b.Sketch == nil || alike(a, b)
	}
	folderA, fileA := split(a.Source)
	folderB, fileB := split(b.Source)
	otherFormat := folderA == folderB && path.Ext(fileA) != path.Ext(fileB)
	uploadedAgain := folderA != folderB && strings.HasPrefix(folderA, uploadFolder) && strings.HasPrefix(folderB, uploadFolder)
	return (otherFormat || uploadedAgain) && alike(a, b)
}

// hasMoved reports whether all the files that brought a book's text are gone, as
// they are once their folder has been renamed.
func hasMoved(book model.BookID, accessions []*store.Accession) bool {
	return !slices.ContainsFunc(accessions, func(a *store.Accession) bool {
		if a.Book != book {
			return false
		}
		_, err := os.Lstat(a.Source)
		return !filepath.IsAbs(a.Source) || !errors.Is(err, fs.ErrNotExist)
	})
}

func alike(a, b *store.Accession) bool { return resemblance(a.Sketch, b.Sketch) >= sameBookResemblance }

func sameTitle(a, b *store.Accession) bool {
	return a.Title != "" && text.Slug(a.Title) == text.Slug(b.Title)
}

// find returns the first accession that matches, or nil.
func find(accessions []*store.Accession, matches func(*store.Accession) bool) *store.Accession {
	if i := slices.IndexFunc(accessions, matches); i >= 0 {
		return accessions[i]
	}
	return nil
}
