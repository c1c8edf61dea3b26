package tei

import (
	"cmp"
	"encoding/xml"
	"regexp"
	"strings"

	"github.com/polyshelf/polyshelf/ingest/decode"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/text"
)

// maxHeaderNodes bounds the memory that a header's tree takes.
const maxHeaderNodes = 200_000

// node is an element of the header, or a run of text in one.
type node struct {
	start    xml.StartElement
	text     string
	children []*node
}

// UnmarshalXML keeps text and elements in their order, as titles mix them.
func (n *node) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	n.start = start
	open := []*node{n}
	for range maxHeaderNodes {
		token, err := d.Token()
		if err != nil {
			return err
		}
		parent := open[len(open)-1]
		switch token := token.(type) {
		case xml.CharData:
			parent.children = append(parent.children, &node{text: string(token)})
		case xml.StartElement:
			child := &node{start: token.Copy()}
			parent.children, open = append(parent.children, child), append(open, child)
		case xml.EndElement:
			if open = open[:len(open)-1]; len(open) == 0 {
				return nil
			}
		}
	}
	return model.Errorf(model.ErrTooLarge, "its header has more than %d parts", maxHeaderNodes)
}

// all returns the outermost elements below n that lie on a path of names.
func (n *node) all(path ...string) []*node {
	if len(path) == 0 {
		return []*node{n}
	}
	var found []*node
	for _, child := range n.children {
		if name(child.start.Name) == path[0] {
			found = append(found, child.all(path[1:]...)...)
		} else {
			found = append(found, child.all(path...)...)
		}
	}
	return found
}

// first returns the first element on a path, or an empty one.
func (n *node) first(path ...string) *node { return append(n.all(path...), &node{})[0] }

func (n *node) attr(name string) string { return decode.Attr(n.start, name) }

func (n *node) String() string {
	var all strings.Builder
	n.writeTo(&all)
	return model.Tidy(all.String())
}

func (n *node) writeTo(all *strings.Builder) {
	all.WriteString(n.text)
	if name(n.start.Name) == "lb" {
		all.WriteByte(' ')
	}
	for _, child := range n.children {
		child.writeTo(all)
	}
}

// editionNote is what the makers of a file add to the book's title.
var editionNote = regexp.MustCompile(`(?i)[\s:;,.]*[(\[]?(?:an? )?(?:electronic|digital|machine[- ]readable) (?:edition|resource|text|transcription|version)[)\].]*$| / .*`)

func (n *node) title() string {
	return model.TrimPunctuation(editionNote.ReplaceAllString(n.first("title").String(), ""))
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

// record describes the printed book where the header tells it from the file.
func (n *node) record() *model.Record {
	titles, source := n.first("filedesc", "titlestmt"), n.first("sourcedesc")
	date := source.first("date")
	record := &model.Record{
		Title:       bookTitle(titles.title(), source.title()),
		Year:        cmp.Or(model.ParseYear(date.String()), model.ParseYear(date.attr("when"))),
		Publisher:   model.TrimPunctuation(source.first("publisher").String()),
		Place:       model.TrimPunctuation(source.first("pubplace").String()),
		Description: n.first("abstract").String(),
	}
	authors := titles.all("author")
	if len(authors) == 0 {
		authors = source.all("author")
	}
	for _, author := range authors {
		record.AddAuthor(author.personalName())
	}
	// P4 lists only the foreign languages that a book quotes, under "id".
	if languages := n.all("langusage", "language"); len(languages) == 1 {
		record.Language = decode.Language(languages[0].attr("ident"))
	}
	for _, id := range n.all("filedesc", "idno") {
		record.AddIdentifier(id.identifier())
	}
	for _, keywords := range n.all("textclass", "keywords") {
		for _, term := range keywords.terms() {
			record.AddHeading(model.ParseHeading(term.String(), thesaurus(keywords.attr("scheme"))))
		}
	}
	return record
}

func (n *node) personalName() string {
	if surname, forename := n.first("surname").String(), n.first("forename").String(); surname != "" && forename != "" {
		return surname + ", " + forename
	}
	return model.TrimPunctuation(n.String())
}

func (n *node) identifier() model.Identifier {
	switch scheme := model.Scheme(strings.ToLower(n.attr("type"))); scheme {
	case model.SchemeOCLC, model.SchemeISBN, model.SchemeLCCN:
		return model.NewIdentifier(scheme, n.String())
	default:
		return model.ParseIdentifier(n.String())
	}
}

func (n *node) terms() []*node {
	if items := n.all("item"); len(items) > 0 {
		return items
	}
	return n.all("term")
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
