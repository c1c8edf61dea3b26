package naming

import (
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/passages"
)

// Evidence is what a topic is named from.
type Evidence struct {
	// Mean is its distribution of words, and Counts the uses of the likeliest.
	Mean, Counts model.Vector
	Tokens       float64
	// Spread holds, for the same words, the share of its books that use each.
	Spread model.Vector
	// Capitals counts the uses of words with a capital that no sentence called for.
	Capitals model.Vector
	Phrases  []Phrase
	Gist     passages.Gist
	// Books holds its share of the books that it is strongest in, by their positions
	// among those that [New] was given.
	Books model.Vector
}

// Form spells a word as the topic does: "Grant" among generals, though the library
// mostly has "grant".
func (e *Evidence) Form(word int32, v *model.Vocabulary) string {
	const mostly = 0.6
	if uses := e.Counts.At(word); uses > 0 && e.Capitals.At(word) > mostly*uses {
		return capitalise(v.Forms[word])
	}
	return v.Forms[word]
}
