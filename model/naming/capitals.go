package naming

import (
	"unicode"
	"unicode/utf8"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/text"
	"github.com/polyshelf/polyshelf/model/vocabulary"
)

// Capitals counts, for each slot of a labelled book, the uses of each word with a
// capital that no sentence called for.
func Capitals(tokens *text.Tokens, d *model.Document, origins [][]vocabulary.Origin, labels *model.Labels) []model.Vector {
	capitalised := make([]bool, len(tokens.Forms))
	for i, form := range tokens.Forms {
		first, size := utf8.DecodeRuneInString(form)
		second, _ := utf8.DecodeRuneInString(form[size:])
		capitalised[i] = unicode.IsUpper(first) && unicode.IsLower(second)
	}
	var words []int32
	var slots []uint8
	for p, page := range origins {
		for i, origin := range page {
			if t := tokens.Pages[p][origin.Word]; capitalised[t.Form()] && t.Joint() != text.Sentence {
				words, slots = append(words, d.Pages[p][i]), append(slots, labels.Pages[p][i])
			}
		}
	}
	some := model.Labels{Topics: labels.Topics, Pages: [][]uint8{slots}}
	return some.Counts(&model.Document{Words: d.Words, Pages: [][]int32{words}})
}
