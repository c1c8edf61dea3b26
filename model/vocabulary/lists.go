package vocabulary

import (
	"slices"

	"github.com/polyshelf/polyshelf/model/text"
)

const (
	// A page is a list if it has under this part of its book's usual share of function words.
	listLikeness = 0.62
	// A usual share below this means that the stop list does not know the book's language.
	leastUsualShare = 0.25
	// Fewer words than this do not show what kind of page it is.
	leastPageWords = 30
)

// findLists marks the pages that are not running text: indexes, tables of contents,
// bibliographies, advertisements and tables. They name subjects without being about them.
func findLists(tokens *text.Tokens, forms []form) []bool {
	shares := make([]float64, len(tokens.Pages))
	for p, page := range tokens.Pages {
		for _, token := range page {
			if forms[token.Form()].function {
				shares[p]++
			}
		}
		shares[p] /= float64(max(1, len(page)))
	}
	lists := make([]bool, len(shares))
	if len(shares) == 0 {
		return lists
	}
	usual := slices.Sorted(slices.Values(shares))[len(shares)/2]
	for p, share := range shares {
		lists[p] = usual >= leastUsualShare && len(tokens.Pages[p]) >= leastPageWords && share < listLikeness*usual
	}
	return lists
}
