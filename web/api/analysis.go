package api

import (
	"context"

	"github.com/polyshelf/polyshelf/model/collection"
)

// Analysis is what the library makes of a text that is not its own.
type Analysis struct {
	Words   int         `json:"words"`
	Topics  []TextTopic `json:"topics"`
	Books   []Neighbour `json:"books"`
	Sources []edition   `json:"sources"`
}

// NewAnalysis describes a text of so many words, with the books that resemble it and
// those that hold it.
func NewAnalysis(ctx context.Context, words int, topics []TextTopic, books []collection.Neighbour, sources []collection.Edition) Analysis {
	return Analysis{words, listed(topics), each(ctx, books, NewNeighbour), each(ctx, sources, newEdition)}
}

// TextTopic is a topic's part in such a text.
type TextTopic struct {
	topicShare
	Words    []string  `json:"words"`
	Passages []Holding `json:"passages"`
}

// NewTextTopic describes a topic with the text's words for it, and the books whose
// best passages on it match the text.
func NewTextTopic(ctx context.Context, t *collection.Topic, share float32, words []string, passages []*collection.Holding) TextTopic {
	return TextTopic{topicShare{NewTopic(ctx, t), share}, listed(words), each(ctx, passages, NewHolding)}
}
