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

// Split pages a plain text: at its form feeds, or else at its running heads,
// or else by length. A blank text has no pages.
func Split(text string) *model.Text {
	if sheets := strings.Split(strings.TrimRight(text, "\f\r\n "), "\f"); len(sheets) > 1 && len(text)/len(sheets) <= longestPage {
		pages := make([]model.Page, len(sheets))
		for i, sheet := range sheets {
			pages[i].Text = sheet
		}
		return Printed(pages)
	}
	return Cut(text)
}

// Printed makes a text of pages whose breaks are known. It tidies them in
// place.
func Printed(pages []model.Page) *model.Text {
	for i := range pages {
		pages[i].Text = Tidy(pages[i].Text)
	}
	return &model.Text{Pages: pages, Pagination: model.PagesPrinted}
}
