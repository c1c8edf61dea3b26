package importing

import (
	"cmp"
	"slices"
	"strings"

	"github.com/polyshelf/polyshelf/ingest/decode"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/store"
)

// The kinds of record, from the worst to the best. They are stored.
const (
	rankGuess = iota
	rankWithText
	rankSpreadsheet
	rankCatalogue
	rankMARC
)

func rankOf(item *model.Item) int {
	switch {
	case item.Record == nil || item.Guessed:
		return rankGuess
	case strings.Contains(item.Record.Original.MediaType, "marc"):
		return rankMARC
	case item.Record.Original.MediaType == "text/csv":
		return rankSpreadsheet
	case item.Text != nil:
		return rankWithText
	}
	return rankCatalogue
}

// describe makes a book's record from the accessions that brought its text or are
// paired with it. The best record stands, and the others fill only its gaps.
func describe(accessions []*store.Accession) model.Record {
	origin := find(accessions, func(a *store.Accession) bool { return a.Book != 0 })
	accessions = slices.SortedFunc(slices.Values(accessions), func(a, b *store.Accession) int {
		return cmp.Or(
			cmp.Compare(b.Rank, a.Rank),
			b.Arrived.Compare(a.Arrived),
			prefer(origin != nil && areBeside(a, origin), origin != nil && areBeside(b, origin)),
			prefer(origin != nil && a.Claim == origin.Claim, origin != nil && b.Claim == origin.Claim),
			cmp.Compare(a.RecordDigest, b.RecordDigest))
	})
	var record model.Record
	for i, a := range accessions {
		fillGaps(&record, a.Record)
		// Headings that a newer record of the same kind has dropped stay dropped.
		if superseded := i > 0 && accessions[i-1].Rank == a.Rank; len(record.Headings) == 0 && !superseded {
			record.Headings = a.Record.Headings
		}
	}
	if record.Title == "" && origin != nil {
		record.Title = titleFromName(origin)
	}
	return record
}

func fillGaps(r, other *model.Record) {
	r.Title = cmp.Or(r.Title, other.Title)
	r.ScriptTitle = cmp.Or(r.ScriptTitle, other.ScriptTitle)
	r.Year = cmp.Or(r.Year, other.Year)
	r.Language = cmp.Or(r.Language, other.Language)
	r.Publisher = cmp.Or(r.Publisher, other.Publisher)
	r.Place = cmp.Or(r.Place, other.Place)
	r.Description = cmp.Or(r.Description, other.Description)
	if len(r.Authors) == 0 {
		r.Authors = other.Authors
	}
	if r.Original.MediaType == "" {
		r.Original = other.Original
	}
	for _, id := range other.Identifiers {
		r.AddIdentifier(id)
	}
}

// titleFromName stands in for a title: the file's name if the key was made from
// that, or else the key.
func titleFromName(a *store.Accession) string {
	if _, file := split(a.Source); decode.Key(stem(file)) == a.Claim {
		return cmp.Or(model.Tidy(strings.ReplaceAll(stem(file), "_", " ")), a.Claim)
	}
	return a.Claim
}
