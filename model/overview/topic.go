package overview

import (
	"cmp"
	"math"
	"slices"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
)

// Leading returns up to limit of a topic's notable holdings, by different creators and
// from different works, in descending order of a score. A score of zero leaves
// a holding out.
func Leading(t *collection.Topic, limit int, score func(*collection.Holding) float64) []*collection.Holding {
	ranked := make([]model.Entry, len(t.Notable))
	for i, h := range t.Notable {
		ranked[i] = model.Entry{Index: int32(i), Value: float32(score(h))}
	}
	slices.SortFunc(ranked, model.ByValue)
	var leading []*collection.Holding
	// One creator's other books make up a list that would be short.
	for _, again := range []bool{false, true} {
		for _, entry := range ranked {
			if len(leading) == limit || entry.Value == 0 {
				break
			}
			h := t.Notable[entry.Index]
			repeats := func(l *collection.Holding) bool {
				return l == h || l.Book.SharesText(h.Book) || !again && l.Book.Creator() == h.Book.Creator()
			}
			if !slices.ContainsFunc(leading, repeats) {
				leading = append(leading, h)
			}
		}
	}
	return leading
}

// Substance scores a book that is both largely and at length about a topic.
func Substance(h *collection.Holding) float64 { return float64(h.Share) * math.Sqrt(float64(h.Tokens)) }

// Quotability scores a book whose best passage can be read, shows the topic clearly,
// and is dense and long.
func Quotability(h *collection.Holding) float64 {
	if h.Book.CountsOnly {
		return 0
	}
	const leastClarity = 0.01
	return float64(leastClarity+h.Clarity) * math.Sqrt(float64(h.Best.Strength)) * math.Log1p(float64(h.Best.Tokens))
}

// Portion is a topic's mean share of some books.
type Portion struct {
	Topic *collection.Topic
	Share float64
}

// Portions returns the visible topics of some books, largest first.
func Portions(books []*collection.Book) []Portion {
	shares := make(map[*collection.Topic]float64)
	for _, b := range books {
		for _, h := range b.Holdings {
			if !h.Topic.Hidden {
				shares[h.Topic] += float64(h.Share) / float64(len(books))
			}
		}
	}
	var portions []Portion
	for t, share := range shares {
		portions = append(portions, Portion{t, share})
	}
	slices.SortFunc(portions, func(a, b Portion) int {
		return cmp.Or(cmp.Compare(b.Share, a.Share), cmp.Compare(a.Topic.ID, b.Topic.ID))
	})
	return portions
}
