package vocabulary

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/polyshelf/polyshelf/model/text"
)

// shape is how a word is capitalised.
type shape uint8

const (
	lower shape = iota
	capitalised
	upper
)

// form is what is known of one of a book's distinct spellings.
type form struct {
	folded string
	shape  shape
	// content is false for stop words, numbers and scraps.
	content bool
}

func formsOf(tokens *text.Tokens, language string) []form {
	forms := make([]form, len(tokens.Forms))
	for i, printed := range tokens.Forms {
		folded := strings.ToLower(printed)
		forms[i] = form{folded, shapeOf(printed, folded), isContent(language, folded)}
	}
	return forms
}

func shapeOf(printed, folded string) shape {
	switch {
	case printed == folded:
		return lower
	case utf8.RuneCountInString(printed) > 1 && !strings.ContainsFunc(printed, unicode.IsLower):
		return upper
	}
	return capitalised
}

const longestWord = 60 // In bytes.

var romanNumeral = regexp.MustCompile(`^c{0,3}(xc|xl|l?x{0,3})(ix|iv|v?i{0,3})$`)

// isContent reports whether a folded word could be part of a topic. Three bytes
// are three Latin letters or one ideograph.
func isContent(language, word string) bool {
	if len(word) < 3 || len(word) > longestWord || strings.ContainsFunc(word, unicode.IsDigit) {
		return false
	}
	first, _ := utf8.DecodeRuneInString(word)
	switch {
	case first >= utf8.RuneSelf && unicode.Is(unicode.Hiragana, first):
		return false
	case strings.Trim(word, "ivxlc") == "" && romanNumeral.MatchString(word):
		return false
	}
	return !IsStopWord(language, word)
}
