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
	// function is true for stop words, and content is false for those, numbers and scraps.
	function, content bool
}

func formsOf(tokens *text.Tokens, language string) []form {
	forms, stop := make([]form, len(tokens.Forms)), stopWords()[language]
	for i, printed := range tokens.Forms {
		folded := strings.ToLower(printed)
		function := stop[text.Plain(folded)]
		forms[i] = form{folded, shapeOf(printed, folded), function, !function && isWord(folded)}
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

// isWord reports whether a folded form is more than a number or a scrap. Three bytes
// are three Latin letters or one ideograph.
func isWord(word string) bool {
	if len(word) < 3 || len(word) > longestWord || strings.ContainsFunc(word, unicode.IsDigit) {
		return false
	}
	first, _ := utf8.DecodeRuneInString(word)
	if first >= utf8.RuneSelf {
		return !unicode.Is(unicode.Hiragana, first)
	}
	return strings.Trim(word, "ivxlc") != "" || !romanNumeral.MatchString(word)
}
