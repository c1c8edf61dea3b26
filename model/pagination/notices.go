package pagination

import (
	"regexp"
	"strings"

	"github.com/polyshelf/polyshelf/model"
)

// frontSize is how far into a text its scanner may have put a notice.
const frontSize = 16 << 10

// longNotice matches what Google and the Internet Archive put before a book.
// Google's may come again in the book's own language.
var longNotice = regexp.MustCompile(`(?s)(?:Google\s+)?This\s+is\s+a\s+digital\s+copy\s+of\s+a\s+book.*books\s*\.\s*[gq]oo[gq]le\s*\.\s*com[^\n]*` +
	`|Digitized\s+by\s+\S+\s+Internet\s+Archive\s+in\s+\d{4}(?:.{0,160}?/\s*details\s*/[^\n]*)?`)

// findNotices returns where the long notices of a text start and end.
func findNotices(text string) [][]int {
	front := text[:min(len(text), frontSize)]
	if !strings.Contains(front, "digital") && !strings.Contains(front, "Digitized") {
		return nil
	}
	return longNotice.FindAllStringIndex(front, -1)
}

// markNotices widens the margins over the long notices, which may fill pages.
// Where a notice is in the middle of a page, the shorter side goes with it.
func markNotices(pages []model.Page) {
	var front strings.Builder
	for i := 0; i < len(pages) && front.Len() < frontSize; i++ {
		front.WriteString(pages[i].Text)
		front.WriteByte('\n')
	}
	for _, notice := range findNotices(front.String()) {
		start, end := notice[0], notice[1]
		for i := 0; end > 0; i++ {
			page, size := &pages[i], len(pages[i].Text)
			switch {
			case start >= size:
			case start <= size-min(end, size):
				page.Head = max(page.Head, min(end, size))
				page.Foot = min(page.Foot, size-page.Head)
			default:
				page.Foot = max(page.Foot, size-start)
				page.Head = min(page.Head, start)
			}
			start, end = start-size-1, end-size-1
		}
	}
}
