package pdf

import (
	"slices"
	"strings"
	"unicode"
)

// lineEnds undoes PDFium's joining of a word that was split over two lines.
var lineEnds = strings.NewReplacer("\r\n", "\n", "\ufffe", "-\n", "\x02", "-\n")

// paragraphs puts a blank line after each short line that ends a sentence,
// since a PDF has only lines.
func paragraphs(text string) string {
	lines := strings.Split(lineEnds.Replace(text), "\n")
	lengths := make([]int, len(lines))
	for i, line := range lines {
		lengths[i] = len(line)
	}
	slices.Sort(lengths)
	full := lengths[len(lengths)*3/4]
	for i, line := range lines {
		line = strings.TrimRight(line, ` "'”’)`)
		if 5*len(line) < 4*full && strings.TrimRight(line, ".!?:") != line {
			lines[i] += "\n"
		}
	}
	return strings.Join(lines, "\n")
}

// hasOddSigns reports whether a page's text is its fonts' own glyph numbers, which
// fall on control codes, private characters and signs more than words ever do.
func hasOddSigns(text string) bool {
	var sound, odd int
	for _, r := range lineEnds.Replace(text) {
		switch {
		case unicode.IsSpace(r):
		case unicode.In(r, unicode.Cc, unicode.Co) || r == unicode.ReplacementChar:
			odd += 4
		case strings.ContainsRune("!\"#$%&'+/;<>?@[\\]^`{}~", r):
			odd++
		default:
			sound++
		}
	}
	return odd > sound
}

func isMostlyLowerCase(text string) bool {
	lower := 0
	for _, r := range text {
		if 'a' <= r && r <= 'z' {
			lower++
		}
	}
	return 2*lower > len(text)
}
