package typeset

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Form is how a paragraph is set. Its value is its class in the stylesheet.
type Form string

// The forms.
const (
	Prose   Form = "flowing" // The printer's line breaks are dropped.
	Verse   Form = "verse"   // Line breaks and indents are kept.
	Tabular Form = "tabular" // Every space is kept.
	Title   Form = "title"
)

// fullLine is the longest line, in characters, that text is commonly wrapped to.
const fullLine = 72

// measureOf estimates the length of a page's full lines.
func measureOf(body string) int {
	longest := 0
	for line := range strings.Lines(body) {
		longest = max(longest, utf8.RuneCountInString(strings.TrimSpace(line)))
	}
	return min(longest, fullLine)
}

// formOf tells whether a paragraph's line breaks are the author's or the printer's.
func formOf(paragraph string, measure int) Form {
	lines := strings.Split(paragraph, "\n")
	var gapped, short, capitalised int
	for i, line := range lines {
		line = strings.TrimSpace(line)
		if strings.Contains(line, "    ") || strings.Contains(line, "|") {
			gapped++
		}
		if i < len(lines)-1 && 10*utf8.RuneCountInString(line) < 6*measure {
			short++
		}
		if i > 0 && opensWithCapital(line) {
			capitalised++
		}
	}
	breaks := len(lines) - 1
	switch {
	case breaks <= 1 && gapped == 0 && isTitle(paragraph):
		return Title
	case breaks == 0:
		return Prose
	case 2*gapped > len(lines):
		return Tabular
	case 2*short > breaks, 5*capitalised >= 4*breaks && (breaks >= 3 || strings.HasPrefix(lines[1], " ")):
		return Verse
	}
	return Prose
}

func opensWithCapital(line string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(line, unicode.IsPunct))
	return unicode.IsUpper(first)
}

func isTitle(paragraph string) bool {
	return len(paragraph) < 2*fullLine && strings.ContainsFunc(paragraph, unicode.IsUpper) &&
		!strings.ContainsFunc(paragraph, unicode.IsLower)
}
