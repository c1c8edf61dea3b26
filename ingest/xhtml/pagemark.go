package xhtml

import (
	"cmp"
	"strings"

	"golang.org/x/net/html"

	"github.com/polyshelf/polyshelf/model"
)

// longestMark is the most text that a page mark holds if that is only its number.
const longestMark = 40

// pageMark is a mark whose end is still to come.
type pageMark struct {
	Extent
	label   string // What the book's page list or the mark's attributes call it.
	content string
}

// isPageMark knows EPUB's marks, ARIA's, DAISY's and Project Gutenberg's.
func isPageMark(tag html.Token) bool {
	return HasWord(Attr(tag, "epub:type"), "pagebreak") || Attr(tag, "role") == "doc-pagebreak" ||
		tag.Type == html.StartTagToken && tag.Data == "pagenum" ||
		HasWord(Attr(tag, "class"), "pagenum", "pageno", "x-ebookmaker-pageno")
}

// beginMark takes a mark right inside another for part of it.
func (d *document) beginMark(tag html.Token, listed string) {
	label := cmp.Or(listed, Attr(tag, "title"), Attr(tag, "aria-label"))
	if d.mark != nil && strings.TrimSpace(d.mark.content) == "" {
		d.mark.label = cmp.Or(d.mark.label, label)
		d.mark.Follow(tag)
		return
	}
	d.endMark(false)
	d.mark = &pageMark{Extent: ExtentOf(tag), label: label}
	if !d.mark.IsOpen() {
		d.endMark(true)
	}
}

func (d *document) readInMark(token html.Token) {
	if token.Type == html.TextToken {
		d.mark.content += token.Data
	} else if gapAround(token.DataAtom) != "" {
		d.mark.content += " "
	}
	d.mark.Follow(token)
	switch {
	case !d.mark.IsOpen():
		d.endMark(true)
	case len(model.Tidy(d.mark.content)) > longestMark || len(d.mark.content) > 10*longestMark:
		d.endMark(false)
	}
}

// endMark starts the page of the open mark, if there is one. Its content is the page's
// number if it was closed in time, and otherwise text.
func (d *document) endMark(closed bool) {
	mark := d.mark
	if d.mark = nil; mark == nil {
		return
	}
	if closed {
		d.turn(cmp.Or(mark.label, model.Tidy(mark.content)))
		return
	}
	d.turn(mark.label)
	d.write(mark.content)
}
