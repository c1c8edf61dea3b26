package pagination

import (
	"regexp"
	"slices"

	"github.com/polyshelf/polyshelf/model"
)

// labelWrapping is what editors put around a page number: "[Pg 14]", "{xii}".
var labelWrapping = regexp.MustCompile(`(?i)^[\s\[{(]*(?:(?:page|pg|p)\b\.?\s*)?|[\s\]}).]*$`)

// Label returns the page number in a page mark's text, or "" if that is too
// long to be one.
func Label(mark string) string {
	const longest = 40
	if len(mark) > longest {
		return ""
	}
	return model.Tidy(labelWrapping.ReplaceAllString(mark, ""))
}

// numbering is a run of page numbers: page i bears the number i + offset.
type numbering struct {
	offset int
	roman  bool
}

// numberPages reads the page numbers of a book whose file gives none. It trusts
// a number that keeps step with two more nearby, and counts on between trusted
// numbers over the pages whose own are missing or misread.
func numberPages(pages []model.Page, tops, bottoms []edge) {
	if slices.ContainsFunc(pages, func(p model.Page) bool { return p.Label != "" }) {
		return
	}
	claims := make([][]numbering, len(pages))
	for i := range pages {
		for _, l := range slices.Concat(tops[i], bottoms[i]) {
			for _, n := range l.numbers {
				claims[i] = append(claims[i], numbering{offset: n.value - i, roman: n.roman})
			}
		}
	}
	last, lastRun := -1, numbering{}
	for i := range pages {
		run, ok := bestClaim(claims, i)
		if !ok {
			continue
		}
		from := i
		if last >= 0 && run == lastRun {
			from = last + 1
		}
		for j := from; j <= i; j++ {
			pages[j].Label = folio{value: j + run.offset, roman: run.roman}.String()
		}
		last, lastRun = i, run
	}
}

// bestClaim returns the numbering of a page that most pages around it share,
// unless more of them agree on another.
func bestClaim(claims [][]numbering, page int) (best numbering, ok bool) {
	const reach, fewest = 6, 3
	if len(claims[page]) == 0 {
		return best, false
	}
	around := claims[max(page-reach, 0):min(page+reach+1, len(claims))]
	most := 0
	for _, claim := range claims[page] {
		if votes := support(around, claim); votes > most {
			best, most = claim, votes
		}
	}
	for _, rival := range slices.Concat(claims[max(page-reach, 0):page]...) {
		after := claims[page+1 : min(page+reach+1, len(claims))]
		if support(after, rival) > 0 && support(around, rival) > most {
			return best, false
		}
	}
	return best, most >= fewest
}

func support(claims [][]numbering, run numbering) int {
	votes := 0
	for _, page := range claims {
		if slices.Contains(page, run) {
			votes++
		}
	}
	return votes
}
