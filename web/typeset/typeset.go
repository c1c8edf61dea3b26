// Package typeset turns the plain text of a page into paragraphs fit for a screen
// of any width, with chosen words marked.
package typeset

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/query"
	"github.com/polyshelf/polyshelf/model/text"
)

// Span is the bytes of a text from Start up to End.
type Span = query.Span

// Run is a stretch of text in one style.
type Run struct {
	Text           string
	Marked, Italic bool
}

// Paragraph is a block of a page.
type Paragraph struct {
	Form Form
	Runs []Run
}

// Text is the body of a page, and what to mark in it.
type Text struct {
	Body string
	// Marks are in order, and do not overlap.
	Marks []Span
	// Printed says that the lines are a printer's, who divided words to fill them.
	// Elsewhere a hyphen that ends a line belongs to its word.
	Printed bool
}

// New prepares the body of one of a book's pages.
func New(b *model.Book, body string, marks []Span) Text {
	return Text{Body: body, Marks: marks, Printed: b.Pagination != model.PagesInvented}
}

// MarkWords returns the spans of the words for which keep holds. It is given each
// word's position and spelling.
func MarkWords(body string, keep func(position int, word string) bool) []Span {
	var marks []Span
	position, kept := 0, false
	for w := range text.Words(body) {
		// The second half of a divided word goes with the first.
		if kept && w.Joint == text.LineHyphen {
			marks[len(marks)-1].End = w.End
		} else if kept = keep(position, body[w.Start:w.End]); kept {
			marks = append(marks, Span{Start: w.Start, End: w.End})
		}
		position++
	}
	return marks
}

var paragraphPattern = regexp.MustCompile(`(?m)(?:^.*\S.*\n?)+`)

// Paragraphs sets the whole text.
func (t Text) Paragraphs() []Paragraph {
	var paragraphs []Paragraph
	measure := measureOf(t.Body)
	for _, at := range paragraphPattern.FindAllStringIndex(t.Body, -1) {
		source := strings.TrimRightFunc(t.Body[at[0]:at[1]], unicode.IsSpace)
		form := formOf(source, measure)
		paragraphs = append(paragraphs, Paragraph{form, t.runs(Span{Start: at[0], End: at[0] + len(source)}, form)})
	}
	return paragraphs
}

// AsPrinted sets the text with every line and character as it stands.
func (t Text) AsPrinted() []Paragraph {
	return []Paragraph{{Tabular, t.runs(Span{Start: 0, End: len(t.Body)}, Tabular)}}
}

// runs cuts a span wherever its style changes.
func (t Text) runs(span Span, form Form) []Run {
	var runs []Run
	var style Run
	var current strings.Builder
	flush := func() {
		style.Text = current.String()
		if style.Text != "" {
			runs = append(runs, style)
		}
		current.Reset()
	}
	// Plain-text editions put italics between underscores.
	italics := form != Tabular && strings.Count(t.Body[span.Start:span.End], "_")%2 == 0
	marks := t.Marks
	for i := span.Start; i < span.End; {
		for len(marks) > 0 && marks[0].End <= i {
			marks = marks[1:]
		}
		if marked := len(marks) > 0 && marks[0].Start <= i; marked != style.Marked {
			flush()
			style.Marked = marked
		}
		piece, size := t.next(i, span, form)
		i += size
		if piece == "_" && italics && !t.inBlank(i-1) {
			flush()
			style.Italic = !style.Italic
			continue
		}
		current.WriteString(piece)
	}
	flush()
	return runs
}

// inBlank reports whether the underscore at i is part of a ruled line.
func (t Text) inBlank(i int) bool {
	return strings.HasSuffix(t.Body[:i], "_") || strings.HasPrefix(t.Body[i+1:], "_")
}

// next returns what to show for the text at i, and how many bytes that stands for.
func (t Text) next(i int, span Span, form Form) (string, int) {
	rest := t.Body[i:span.End]
	r, size := utf8.DecodeRuneInString(rest)
	switch {
	case form == Tabular:
	case strings.HasPrefix(rest, "--"):
		return "—", 2
	case form == Prose && strings.ContainsRune("-‐¬⸗\u00ad", r):
		before, _ := utf8.DecodeLastRuneInString(t.Body[span.Start:i])
		after := strings.TrimLeftFunc(rest[size:], unicode.IsSpace)
		gap := rest[size : len(rest)-len(after)]
		if !unicode.IsLetter(before) || !strings.Contains(gap, "\n") {
			break
		}
		if first, _ := utf8.DecodeRuneInString(after); unicode.IsLower(first) && (t.Printed || r != '-') {
			return "", size + len(gap)
		}
		return "-", size + len(gap)
	}
	return rest[:size], size
}
