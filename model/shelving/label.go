package shelving

import (
	"hash/fnv"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/classifier"
	"github.com/polyshelf/polyshelf/model/dcmlda"
	"github.com/polyshelf/polyshelf/model/text"
	"github.com/polyshelf/polyshelf/model/vocabulary"
)

// Labeller gives each token of a book one of a lexicon's topics. It is safe for
// concurrent use.
type Labeller func(d *model.Document, seed uint64) model.Labels

// NewLabeller returns the labeller of the method that learned the lexicon.
func NewLabeller(lexicon *model.Lexicon) Labeller {
	if lexicon.Method == model.MethodUTD {
		labeller := classifier.NewLabeller(lexicon)
		return func(d *model.Document, _ uint64) model.Labels { return labeller.Label(d) }
	}
	priors := dcmlda.NewPriors(lexicon)
	return func(d *model.Document, seed uint64) model.Labels {
		return priors.Label(d, dcmlda.Settling(d), seed)
	}
}

// Seed derives a text's own seed, so that its topics do not depend on which texts
// are sampled beside it.
func Seed(seed uint64, digest string) uint64 {
	h := fnv.New64a()
	_, _ = h.Write([]byte(digest)) // A hash never fails.
	return h.Sum64() ^ seed*0x9e3779b97f4a7c15
}

// Slots spreads a document's labels over all the words of its pages, as
// [model.Assignments] holds them.
func Slots(tokens *text.Tokens, origins [][]vocabulary.Origin, labels *model.Labels) [][]byte {
	slots := make([][]byte, len(tokens.Pages))
	for p, page := range tokens.Pages {
		slots[p] = make([]byte, len(page))
		for i, origin := range origins[p] {
			slot := labels.Pages[p][i]
			if labels.Topics[slot] < 0 {
				continue
			}
			slots[p][origin.Word] = slot + 1
			if origin.Split && int(origin.Word)+1 < len(page) {
				slots[p][origin.Word+1] = slot + 1
			}
		}
	}
	return slots
}
