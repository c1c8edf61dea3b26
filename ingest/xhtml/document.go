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
)

// document reads one file token by token, so that no depth of nesting costs
// memory.
type document struct {
	*Book
	labels       map[string]string
	preformatted bool
	// hidden is the element, if any, that is being left out of the text.
	hidden Extent
	// inTitle is true right after a title's first tag.
	inTitle bool
	mark    *pageMark
}

func (d *document) read(token html.Token) {
	if d.inTitle && token.Type == html.TextToken {
		d.record.Title = cmp.Or(d.record.Title, decode.Title(model.Tidy(token.Data)))
	}
	d.inTitle = false
	switch {
	case d.hidden.IsOpen():
		d.hidden.Follow(token)
	case d.mark != nil && !isPageMark(token):
		d.readInMark(token)
	case token.Type == html.TextToken:
		d.write(token.Data)
	case token.Type == html.StartTagToken || token.Type == html.SelfClosingTagToken:
		d.open(token)
	case token.Type == html.EndTagToken:
		d.preformatted = d.preformatted && token.DataAtom != atom.Pre
		d.text.Break(gapAround(token.DataAtom))
	}
}

func (d *document) write(text string) {
	if text = strings.ReplaceAll(text, "\u00ad", ""); d.preformatted {
		d.text.WriteVerbatim(text)
	} else {
		d.text.Write(text)
	}
}

func (d *document) open(tag html.Token) {
	var label string
	var listed bool
	if id := cmp.Or(Attr(tag, "id"), Attr(tag, "name")); id != "" {
		label, listed = d.labels[id]
	}
	if isPageMark(tag) {
		d.beginMark(tag, label)
	} else if listed {
		d.turn(label)
	}
	switch tag.DataAtom {
	case atom.Meta:
		if slices.Contains([]string{"author", "dc.creator"}, strings.ToLower(Attr(tag, "name"))) {
			d.record.AddAuthor(model.Tidy(Attr(tag, "content")))
		}
	case atom.Title, atom.Script, atom.Style, atom.Nav, atom.Noscript, atom.Template, atom.Iframe, atom.Rt, atom.Rp:
		d.hidden = ExtentOf(tag)
		d.inTitle = tag.DataAtom == atom.Title && d.hidden.IsOpen()
	default:
		d.preformatted = d.preformatted || tag.DataAtom == atom.Pre && tag.Type == html.StartTagToken
		d.text.Break(gapAround(tag.DataAtom))
	}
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
