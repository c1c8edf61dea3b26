package tei

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/polyshelf/polyshelf/ingest/decode"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/text"
)

// editionNote is what the makers of a file add to the book's title.
var editionNote = regexp.MustCompile(`(?i)[\s:;,.]*[(\[]?(?:an? )?(?:electronic|digital|machine[- ]readable) (?:edition|resource|text|transcription|version)[)\].]*$| / .*`)

// byline is the word before a name that was copied from a title page.
var byline = regexp.MustCompile(`^(?i:by) `)

func title(n *decode.Node) string {
	return model.TrimPunctuation(editionNote.ReplaceAllString(n.First("title").String(), ""))
}

// bookTitle chooses between the file's title and its source's. The source's is a
// cataloguer's work, but may be cut short or be that of a journal or an anthology.
func bookTitle(file, source string) string {
	letters := func(title string) string { return strings.ReplaceAll(text.Slug(title), "-", "") }
	if file == "" || source != strings.ToUpper(source) && strings.HasPrefix(letters(source), letters(file)) {
		return source
	}
	return file
}

// describe makes a record of a header: of the printed book, where it tells that from the file.
func describe(n *decode.Node) *model.Record {
	titles, source := n.First("filedesc", "titlestmt"), n.First("sourcedesc")
	date := source.First("date")
	record := &model.Record{
		Title:       bookTitle(title(titles), title(source)),
		Year:        cmp.Or(model.ParseYear(date.String()), model.ParseYear(date.Attr("when"))),
		Publisher:   model.TrimPunctuation(source.First("publisher").String()),
		Place:       model.TrimPunctuation(source.First("pubplace").String()),
		Description: n.First("abstract").String(),
	}
	authors := titles.All("author")
	if len(authors) == 0 {
		authors = source.All("author")
	}
	for _, author := range authors {
		record.AddAuthor(personalName(author))
	}
	// P4 lists only the foreign languages that a book quotes, under "id".
	if languages := n.All("langusage", "language"); len(languages) == 1 {
		record.Language = decode.Language(languages[0].Attr("ident"))
	}
	for _, id := range n.All("filedesc", "idno") {
		record.AddIdentifier(identifier(id))
	}
	for _, keywords := range n.All("textclass", "keywords") {
		for _, term := range terms(keywords) {
			record.AddHeading(model.ParseHeading(term.String(), thesaurus(keywords.Attr("scheme"))))
		}
	}
	return record
}

func personalName(n *decode.Node) string {
	if surname, forename := n.First("surname").String(), n.First("forename").String(); surname != "" && forename != "" {
		return surname + ", " + forename
	}
	return model.TrimPunctuation(byline.ReplaceAllString(n.String(), ""))
}

func identifier(n *decode.Node) model.Identifier {
	switch scheme := model.Scheme(strings.ToLower(n.Attr("type"))); scheme {
	case model.SchemeOCLC, model.SchemeISBN, model.SchemeLCCN:
		return model.NewIdentifier(scheme, n.String())
	default:
		return model.ParseIdentifier(n.String())
	}
}

func terms(n *decode.Node) []*decode.Node {
	if items := n.All("item"); len(items) > 0 {
		return items
	}
	return n.All("term")
}

func thesaurus(scheme string) string {
	scheme = strings.ToLower(strings.TrimPrefix(scheme, "#"))
	switch {
	case strings.Contains(scheme, model.LCSH), strings.Contains(scheme, "authorities.loc.gov"), strings.Contains(scheme, "loc.gov/authorities/subjects"):
		return model.LCSH
	case strings.Contains(scheme, "/"):
		return ""
	}
	return scheme
}
