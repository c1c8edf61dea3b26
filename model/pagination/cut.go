package pagination

import (
	"strings"
	"unicode/utf8"

	"github.com/polyshelf/polyshelf/model"
)

// The lengths of an invented page, in words.
const (
	fewestWords = 150
	usualWords  = 300
	mostWords   = 500
)

// longestWord is how many bytes count as a word in scripts without spaces.
const longestWord = 16

// breaks are the places to end a page, best first: a paragraph's end, a
// sentence's, a line's, a word's.
var breaks = []string{"\n\n", ".\n", ". ", "。", "\n", " "}

// Cut invents pages of about 300 words, ending each with a paragraph where it
// can. A text of up to 500 words stays whole, and a blank one has no pages.
func Cut(text string) *model.Text {
	cut := &model.Text{Pagination: model.PagesInvented}
	for text = Tidy(text); text != ""; {
		end := pageEnd(text)
		if page := strings.TrimRight(text[:end], " \t\n"); page != "" {
			cut.Pages = append(cut.Pages, model.Page{Text: page})
		}
		text = strings.TrimLeft(text[end:], "\n")
	}
	return cut
}

// pageEnd returns where the first page of text ends.
func pageEnd(text string) int {
	low := skipWords(text, fewestWords)
	aim := low + skipWords(text[low:], usualWords-fewestWords)
	high := aim + skipWords(text[aim:], mostWords-usualWords)
	if high == len(text) {
		return high
	}
	for _, mark := range breaks {
		before := strings.LastIndex(text[low:aim], mark)
		after := strings.Index(text[aim:high], mark)
		switch {
		case after >= 0 && (before < 0 || after < aim-low-before):
			return aim + after + len(mark)
		case before >= 0:
			return low + before + len(mark)
		}
	}
	return aim
}

// skipWords returns where the nth word of text ends.
func skipWords(text string, n int) int {
	length := 0
	for i := range len(text) {
		b := text[i]
		if b > ' ' && (length < longestWord || !utf8.RuneStart(b)) {
			length++
			continue
		}
		if length > 0 {
			if n--; n == 0 {
				return i
			}
		}
		length = 0
	}
	return len(text)
}
