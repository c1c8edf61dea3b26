package xhtml

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/polyshelf/polyshelf/ingest/decode"
	"github.com/polyshelf/polyshelf/ingest/prose"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/pagination"
)

// document reads one file token by token, so that no depth of nesting costs
// memory.
type document struct {
	*Book
	z            *html.Tokenizer
	labels       map[string]string
	preformatted bool
}

func (d *document) read(token html.Token) {
	switch token.Type {
	case html.TextToken:
		if text := strings.ReplaceAll(token.Data, "\u00ad", ""); d.preformatted {
			d.text.WriteVerbatim(text)
		} else {
			d.text.Write(text)
		}
	case html.SelfClosingTagToken:
		d.z.NextIsNotRawText()
		d.open(token)
	case html.StartTagToken:
		d.preformatted = d.preformatted || token.DataAtom == atom.Pre
		d.open(token)
	case html.EndTagToken:
		d.preformatted = d.preformatted && token.DataAtom != atom.Pre
		d.text.Break(gapAround(token.DataAtom))
	default:
	}
}

func (d *document) open(tag html.Token) {
	label, listed := d.labels[cmp.Or(Attr(tag, "id"), Attr(tag, "name"), " ")]
	switch {
	case isPageMark(tag):
		d.readPageMark(tag, label)
	case listed:
		d.text.Turn(label)
	}
	switch tag.DataAtom {
	case atom.Title:
		d.record.Title = cmp.Or(d.record.Title, decode.Title(model.Tidy(d.content(tag))))
	case atom.Meta:
		if slices.Contains([]string{"author", "dc.creator"}, strings.ToLower(Attr(tag, "name"))) {
			d.record.AddAuthor(model.Tidy(Attr(tag, "content")))
		}
	case atom.Script, atom.Style, atom.Nav, atom.Noscript, atom.Template, atom.Iframe, atom.Rt:
		d.content(tag)
	default:
		d.text.Break(gapAround(tag.DataAtom))
	}
}

// isPageMark knows EPUB's marks, ARIA's and Project Gutenberg's.
func isPageMark(tag html.Token) bool {
	return HasWord(Attr(tag, "epub:type"), "pagebreak") || Attr(tag, "role") == "doc-pagebreak" ||
		HasWord(Attr(tag, "class"), "pagenum", "pageno", "x-ebookmaker-pageno")
}

// readPageMark keeps a mark's number out of the text. A mark that holds more
// than a number, as when it was never closed, keeps its words.
func (d *document) readPageMark(tag html.Token, listed string) {
	content := d.content(tag)
	number := pagination.Label(content)
	d.text.Turn(cmp.Or(listed, Attr(tag, "title"), Attr(tag, "aria-label"), number))
	if number == "" && len(content) > len("[Page]") {
		d.text.Write(content)
	}
}

// content consumes an element and returns its text.
func (d *document) content(tag html.Token) string {
	if tag.Type == html.SelfClosingTagToken || tag.DataAtom == atom.Hr || tag.DataAtom == atom.Br {
		return ""
	}
	var text strings.Builder
	for depth := 1; depth > 0 && d.z.Next() != html.ErrorToken; {
		switch token := d.z.Token(); {
		case token.Type == html.TextToken:
			text.WriteString(token.Data)
		case token.Type == html.StartTagToken && token.Data == tag.Data:
			depth++
		case token.Type == html.EndTagToken && token.Data == tag.Data:
			depth--
		}
	}
	return text.String()
}

func gapAround(element atom.Atom) prose.Gap {
	switch element {
	case atom.P, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6, atom.Div, atom.Section, atom.Article, atom.Aside,
		atom.Header, atom.Footer, atom.Blockquote, atom.Pre, atom.Hr, atom.Table, atom.Ul, atom.Ol, atom.Dl,
		atom.Figure, atom.Figcaption, atom.Address, atom.Center:
		return prose.Paragraph
	case atom.Br, atom.Li, atom.Tr, atom.Dt, atom.Dd, atom.Caption:
		return prose.Line
	case atom.Td, atom.Th:
		return prose.Space
	default:
		return ""
	}
}

// Attr returns a tag's attribute, or "".
func Attr(tag html.Token, name string) string {
	for _, attr := range tag.Attr {
		if attr.Key == name {
			return attr.Val
		}
	}
	return ""
}

// HasWord reports whether a list such as a class attribute holds any of words.
func HasWord(list string, words ...string) bool {
	for word := range strings.FieldsSeq(list) {
		if slices.Contains(words, word) {
			return true
		}
	}
	return false
}
