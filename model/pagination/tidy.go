package pagination

import (
	"strings"
	"unicode"
)

// Tidy gives text the form of [model.Page.Text]: lines end in "\n" and no
// space, one blank line separates paragraphs, and there are no control
// characters but tabs.
func Tidy(text string) string {
	var tidy strings.Builder
	tidy.Grow(len(text))
	gap := ""
	for text != "" {
		var line string
		line, text = nextLine(text)
		if line = strings.TrimRightFunc(line, unicode.IsSpace); line == "" {
			gap = "\n\n"
			continue
		}
		if tidy.Len() > 0 {
			tidy.WriteString(gap)
		}
		tidy.WriteString(line)
		gap = "\n"
	}
	return tidy.String()
}

// nextLine cuts off a line that ends in any system's way or in a form feed, and
// turns its control characters into spaces.
func nextLine(text string) (line, rest string) {
	line, controls := text, false
	for i := range len(text) {
		b := text[i]
		if b >= ' ' || b == '\t' {
			continue
		}
		if b != '\n' && b != '\r' && b != '\f' {
			controls = true
			continue
		}
		line, rest = text[:i], text[i+1:]
		if b == '\r' {
			rest = strings.TrimPrefix(rest, "\n")
		}
		break
	}
	if controls {
		line = strings.Map(func(r rune) rune {
			if r == '\t' {
				return r
			}
			return max(r, ' ')
		}, line)
	}
	return line, rest
}
