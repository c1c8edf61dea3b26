package pagination

import (
	"regexp"
	"strings"

	"github.com/polyshelf/polyshelf/model"
)

// shoulder matches a head that was printed beside a page's first line, and that OCR
// has made a part of it: "LECT. than the devil".
var shoulder = regexp.MustCompile(`^(\p{Lu}{3,12})[.,] +`)

// markShoulders widens the heads over a word in capitals that opens many pages.
// A speaker's name or "SECT." does that too, but opens many more lines within them.
func markShoulders(pages []model.Page) {
	const fewest = 8
	opened := map[string][]*model.Page{}
	for i := range pages {
		if m := shoulder.FindStringSubmatch(pages[i].Body()); m != nil {
			opened[m[1]] = append(opened[m[1]], &pages[i])
		}
	}
	for word, marked := range opened {
		if len(marked) < fewest || linesOpening(pages, word) >= len(marked) {
			continue
		}
		for _, page := range marked {
			page.Head += len(shoulder.FindString(page.Body()))
		}
	}
}

// linesOpening counts the lines that open with a word, other than a page's first.
func linesOpening(pages []model.Page, word string) int {
	count := 0
	for _, page := range pages {
		count += strings.Count(page.Body(), "\n"+word)
	}
	return count
}
