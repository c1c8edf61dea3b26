package collection

import (
	"slices"

	"github.com/polyshelf/polyshelf/model"
)

// The measures of how much a book has of a topic.
const (
	manyTokens, faintStrength  = 50, 0.05
	denseStrength, denseTokens = 0.15, 12
	smallShare, largeShare     = 0.01, 0.1
)

// Holding is a topic's part in one book.
type Holding struct {
	model.BookTopic
	Book  *Book
	Topic *Topic
}

// Holding returns the book's part in a topic, or nil.
func (b *Book) Holding(t *Topic) *Holding {
	if t == nil {
		return nil
	}
	if i := slices.Index(b.held, int32(t.Index)); i >= 0 && b.Holdings[i].Topic == t {
		return &b.Holdings[i]
	}
	return nil
}

// MainTopics returns up to limit of the book's notable holdings that readers may
// see, largest first.
func (b *Book) MainTopics(limit int) []*Holding {
	var main []*Holding
	for i := 0; i < len(b.Holdings) && len(main) < limit; i++ {
		if h := &b.Holdings[i]; h.Notable() && !h.Topic.Hidden {
			main = append(main, h)
		}
	}
	return main
}

// Notable reports whether the book is listed and counted under the topic. Any long
// book has words of most topics scattered through it, so many words are not enough
// unless they stand together or make a real share. A nil holding is not notable.
func (h *Holding) Notable() bool {
	return h != nil && (h.dense() || h.Share >= smallShare && h.substantial())
}

// substantial reports whether the book may fill a place on the topic's shelf: it has
// many words of it in all and shows it on some page, or has one dense passage, or is
// short and much given to it.
func (h *Holding) substantial() bool {
	return h.Tokens >= manyTokens && h.Best.Strength >= faintStrength || h.dense() || h.Share >= largeShare
}

func (h *Holding) dense() bool {
	return h.Best.Strength >= denseStrength && h.Best.Tokens >= denseTokens
}
