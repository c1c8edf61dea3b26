package dublincore

import (
	"cmp"
	"html"
	"regexp"
	"slices"
	"strings"

	"github.com/polyshelf/polyshelf/ingest/decode"
	"github.com/polyshelf/polyshelf/model"
)

var (
	// markup matches the HTML tags that descriptions often hold.
	markup = regexp.MustCompile(`</?[a-zA-Z][^<>]*>`)
	// classifications give shelf marks, not headings.
	classifications = []string{"lcc", "ddc", "udc", "nlm", "classification"}
	numberedSchemes = []model.Scheme{model.SchemeISBN, model.SchemeLCCN, model.SchemeOCLC}
)

// Describe makes a record of statements. Where it has room for one value, it takes
// the first.
func Describe(statements []Statement) *model.Record {
	r := &model.Record{}
	var contributors []string
	var issued int
	for _, s := range statements {
		switch value := s.Value; s.Term {
		case "title":
			r.Title = cmp.Or(r.Title, strings.TrimRight(decode.Title(value), " /:;,"))
		case "creator":
			r.AddAuthor(model.TrimPunctuation(value))
		case "contributor":
			contributors = append(contributors, model.TrimPunctuation(value))
		case "date", "created":
			r.Year = cmp.Or(r.Year, model.ParseYear(value))
		case "issued":
			issued = cmp.Or(issued, model.ParseYear(value))
		case "language":
			r.Language = cmp.Or(r.Language, decode.Language(value))
		case "publisher":
			setImprint(r, value)
		case "description", "abstract":
			r.Description = cmp.Or(r.Description, model.Tidy(html.UnescapeString(markup.ReplaceAllString(value, " "))))
		case "subject":
			addSubjects(r, value, s.Scheme)
		case "identifier":
			r.AddIdentifier(identifier(value, model.Scheme(s.Scheme)))
		}
	}
	for _, name := range contributors {
		r.AddAuthor(name)
	}
	r.Year = cmp.Or(issued, r.Year)
	return r
}

// setImprint reads a publisher, which catalogues often give as "Place : Name".
func setImprint(r *model.Record, imprint string) {
	if r.Publisher != "" {
		return
	}
	if place, name, ok := strings.Cut(imprint, " : "); ok {
		r.Place, imprint = model.TrimPunctuation(place), name
	}
	r.Publisher = model.TrimPunctuation(imprint)
}

func addSubjects(r *model.Record, list, thesaurus string) {
	if slices.Contains(classifications, thesaurus) {
		return
	}
	for subject := range strings.SplitSeq(list, ";") {
		r.AddHeading(model.ParseHeading(subject, thesaurus))
	}
}

func identifier(value string, scheme model.Scheme) model.Identifier {
	if id := model.ParseIdentifier(value); id.Value != "" {
		return id
	}
	switch {
	case slices.Contains(numberedSchemes, scheme):
		return model.NewIdentifier(scheme, value)
	case scheme == "":
		return model.NewIdentifier(model.SchemeLocal, value)
	default:
		return model.Identifier{}
	}
}
