// Package pagination gives a text its pages, and tells the author's words on
// each from running heads, page numbers and scanning notices.
package pagination

import (
	"strings"

	"github.com/polyshelf/polyshelf/model"
)

// longestPage is more bytes than a printed page holds on average. Form feeds
// further apart than this divide something else.
const longestPage = 24 << 10

// MaxPages is how many pages a book may have.
const MaxPages = 50_000

// ErrTooManyPages refuses a book with more than [MaxPages].
var ErrTooManyPages = model.Errorf(model.ErrTooLarge, "it has more than %d pages", MaxPages)

// Split pages a plain text: at its form feeds, or else at its running heads,
// or else by length. A blank text has no pages.
func Split(text string) *model.Text {
	if sheets := strings.SplitN(strings.TrimRight(text, "\f\r\n "), "\f", MaxPages+1); arePages(len(sheets), len(text)) {
		pages := make([]model.Page, len(sheets))
		for i, sheet := range sheets {
			pages[i].Text = sheet
		}
		return Printed(pages)
	}
	if pages := recoverPages(text); pages != nil {
		recovered := Printed(pages)
		recovered.Pagination = model.PagesRecovered
		return recovered
	}
	cut := Cut(text)
	markNotices(cut.Pages)
	return cut
}

func arePages(count, size int) bool {
	return 1 < count && count <= MaxPages && size/count <= longestPage
}

// Marked makes a text of the pieces between the page marks of an edited file,
// which has no running heads left. Where there are no marks, or too few to be
// those of every page, it invents the pages.
func Marked(pieces []model.Page) *model.Text {
	texts, size := make([]string, len(pieces)), 0
	for i, piece := range pieces {
		texts[i] = piece.Text
		size += len(piece.Text)
	}
	if arePages(len(pieces), size) || len(pieces) == 1 && pieces[0].Label != "" && size <= longestPage {
		return tidied(pieces)
	}
	return Cut(strings.Join(texts, "\n\n"))
}

// Printed makes a text of pages whose breaks are known. In place, it tidies them,
// marks their margins and, if none has a label, reads their numbers.
func Printed(pages []model.Page) *model.Text {
	text := tidied(pages)
	markMargins(pages)
	markNotices(pages)
	return text
}

func tidied(pages []model.Page) *model.Text {
	for i := range pages {
		pages[i].Text = Tidy(pages[i].Text)
	}
	return &model.Text{Pages: pages, Pagination: model.PagesPrinted}
}
