// Package prose gathers the words of a marked-up document into pages of plain
// text. The readers of TEI, HTML, hOCR and ALTO say where the breaks fall.
package prose

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/polyshelf/polyshelf/ingest/decode"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/pagination"
)

// Gap is what separates two runs of text. Of several in a row, the widest counts.
type Gap string

// The gaps, from the narrowest.
const (
	Space     Gap = " "
	Line      Gap = "\n"
	Paragraph Gap = "\n\n"
)

// Builder collects pages. Its zero value is ready for use.
type Builder struct {
	pages   []model.Page
	current strings.Builder
	label   string
	marked  bool // The current page began at a page mark.
	gap     Gap
	size    int
}

// Write adds text in which any run of white space stands for one space.
func (b *Builder) Write(text string) {
	for text != "" {
		end := strings.IndexFunc(text, unicode.IsSpace)
		if end == 0 {
			_, width := utf8.DecodeRuneInString(text)
			text = text[width:]
			b.Break(Space)
			continue
		}
		if end < 0 {
			end = len(text)
		}
		b.WriteVerbatim(text[:end])
		text = text[end:]
	}
}

// WriteVerbatim adds text with its own spaces and line breaks.
func (b *Builder) WriteVerbatim(text string) {
	if b.size += len(text) + len(b.gap); text == "" || b.Err() != nil {
		return
	}
	if b.current.Len() > 0 {
		b.current.WriteString(string(b.gap))
	}
	b.gap = ""
	b.current.WriteString(strings.ToValidUTF8(text, "\uFFFD"))
}

// Break puts a gap before the next text.
func (b *Builder) Break(gap Gap) {
	if len(gap) > len(b.gap) || gap == Line && b.gap == Space {
		b.gap = gap
	}
}

// Join makes the next text go on with the last word.
func (b *Builder) Join() { b.gap = "" }

// Turn starts a page with a printed number, less the brackets and the "Page" that editors
// add. What comes before the first is a page if it has any text.
func (b *Builder) Turn(label string) {
	if b.Err() == nil && (b.marked || b.current.Len() > 0) {
		b.pages = append(b.pages, model.Page{Text: b.current.String(), Label: b.label})
	}
	b.current.Reset()
	b.marked = true
	b.label = pagination.Label(label)
}

// Err tells whether the text has grown past the limits.
func (b *Builder) Err() error {
	switch {
	case b.size > decode.MaxText:
		return decode.ErrTooLong
	case len(b.pages) > pagination.MaxPages:
		return pagination.ErrTooManyPages
	}
	return nil
}

// Pages ends the text.
func (b *Builder) Pages() ([]model.Page, error) {
	b.Turn("")
	return b.pages, b.Err()
}
