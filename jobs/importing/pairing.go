package importing

import (
	"cmp"
	"slices"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/store"
)

// booksOf returns the books that a bare record describes, in order of ID. They are
// those beside it or with one of its identifiers; failing these, the likeliest of
// the books elsewhere that are named as it is.
func (d *desk) booksOf(record *store.Accession) []model.BookID {
	var books []model.BookID
	for _, text := range slices.Concat(d.textsSharing(record, besideName), d.textsSharing(record, identifierName)) {
		books = append(books, text.Book)
	}
	if len(books) > 0 {
		slices.Sort(books)
		return slices.Compact(books)
	}
	namesakes := slices.DeleteFunc(d.textsSharing(record, keyName), func(text *store.Accession) bool {
		return contradict(record, text)
	})
	if len(namesakes) == 0 {
		return nil
	}
	// The first text to claim a key holds it, and an identified record means the holder.
	likeliest := slices.MinFunc(namesakes, func(a, b *store.Accession) int {
		nearer := 0
		if !record.Identified {
			nearer = cmp.Compare(nearness(b.Source, record.Source), nearness(a.Source, record.Source))
		}
		return cmp.Or(
			prefer(a.Claim == record.Claim, b.Claim == record.Claim),
			prefer(sameTitle(a, record), sameTitle(b, record)),
			nearer,
			byID(a, b))
	})
	return []model.BookID{likeliest.Book}
}

// textsSharing returns the texts that share a name of some kind with a record.
func (d *desk) textsSharing(record *store.Accession, kind string) []*store.Accession {
	var texts []*store.Accession
	for _, name := range namesOfKind(record, kind) {
		for _, a := range d.named[name] {
			if a.Book != 0 && slices.Contains(a.Names, name) {
				texts = append(texts, a)
			}
		}
	}
	return texts
}

// contradict reports whether two accessions that share no identifier have different
// ones in a scheme that gives each book only one.
func contradict(a, b *store.Accession) bool {
	return slices.ContainsFunc([]model.Scheme{model.SchemeGutenberg, model.SchemeArchive, model.SchemeHathi},
		func(scheme model.Scheme) bool {
			kind := nameOf(model.Identifier{Scheme: scheme})
			return len(namesOfKind(a, kind)) > 0 && len(namesOfKind(b, kind)) > 0
		})
}

// prefer orders what has a quality before what lacks it.
func prefer(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}
