package etext

import (
	"regexp"
	"slices"
	"strings"
)

const (
	// frontParagraphs is how far into a book the credits may stand.
	frontParagraphs = 12
	// backSize is how near the end a transcriber's closing notes may begin.
	backSize = 12 << 10
	// longestNote bounds a bracketed note, in case its bracket never closes.
	longestNote = 8 << 10

	// volunteer matches what the makers of a file call themselves.
	volunteer = `(?:(?:e-?text\s+)?transcriber|(?:e-?text|gutenberg)\s+editor|redactor)`
)

var (
	credit = regexp.MustCompile(`(?i)^\W*(?:(?:this |the )?(?:e-?text|e-?book|text file|file|html version)\b.{0,40}\b(?:produced|prepared|created|scanned|typed|transcribed)|` +
		`(?:produced|scanned|transcribed|digiti[sz]ed|proofed|proofread|typed)(?: and \w+)? (?:by|from)\b|credits:)|` +
		`project\s+gutenberg|distributed\s+proofread|pgdp\.net|gutenberg\.(?:org|net)|archive\.org|\be-?text\b|\w@\w+\.\w`)
	transcriberNote = regexp.MustCompile(`(?i)^[\W_]*(?:the |pg |original )?(?:` +
		volunteer + `['’]?s?['’]?\s+(?:note|comment|amendment|change|correction|bookmark|appendix)s?|` +
		`(?:\w+\s+){0,3}(?:notes?|errata|errors)\s+(?:\w+\s+){0,3}(?:by|from)\s+(?:the\s+)?` + volunteer + `:)([\W_]*$)?`)
	noteEnd     = regexp.MustCompile(`(?i)\[end (?:of )?transcriber['’]?s? notes?\.?\]`)
	pictureMark = regexp.MustCompile(`^\[(?:Illustration|ILLUSTRATION|Picture|Image|Decoration)s?\b[:.]? *`)
)

// removeNotes drops the volunteers' credits and notes from a tidy text.
// Credits are looked for only in the text that opens the book.
func removeNotes(text string, opens bool) string {
	text = removeMarks(text)
	var kept strings.Builder
	kept.Grow(len(text))
	for n := 0; text != ""; n++ {
		var paragraph string
		paragraph, text, _ = strings.Cut(strings.TrimLeft(text, "\n"), "\n\n")
		note, isHeading := isTranscriberNote(paragraph)
		switch {
		case note && n >= frontParagraphs && len(text) < min(backSize, kept.Len()/10):
			return kept.String()
		case isHeading:
			_, text, _ = strings.Cut(text, "\n\n")
		case note, opens && n < frontParagraphs && credit.MatchString(paragraph):
		default:
			kept.WriteString(paragraph)
			kept.WriteString("\n\n")
		}
	}
	return kept.String()
}

// volunteerHints spare most paragraphs the slow regular expression.
var volunteerHints = []string{"ranscriber", "RANSCRIBER", "edactor", "ditor", "DITOR"}

// isTranscriberNote reports whether a paragraph opens a note, and whether it is
// only the note's heading.
func isTranscriberNote(paragraph string) (note, isHeading bool) {
	start := paragraph[:min(len(paragraph), 120)]
	if !slices.ContainsFunc(volunteerHints, func(hint string) bool { return strings.Contains(start, hint) }) {
		return false, false
	}
	m := transcriberNote.FindStringSubmatchIndex(paragraph)
	return m != nil, m != nil && m[2] >= 0
}

// removeMarks drops bracketed transcriber's notes and the marks that stand for
// pictures. A picture's caption was printed, and stays.
func removeMarks(text string) string {
	var kept strings.Builder
	kept.Grow(len(text))
	for {
		open := strings.IndexByte(text, '[')
		if open < 0 {
			kept.WriteString(text)
			return kept.String()
		}
		kept.WriteString(text[:open])
		replacement, length := readMark(text[open:])
		kept.WriteString(replacement)
		text = text[open+length:]
	}
}

// readMark says what replaces how much of a text that opens with a bracket.
func readMark(text string) (replacement string, length int) {
	start := text[:min(len(text), 40)]
	picture := pictureMark.FindString(start)
	if note, _ := isTranscriberNote(start); picture == "" && !note {
		return "[", 1
	}
	end := closingBracket(text[:min(len(text), longestNote)])
	switch {
	case end < 0: // It never closes, and is not to be searched again.
		end = min(len(text), longestNote)
		return text[max(len(picture), 1):end], end
	case picture != "":
		return text[len(picture):end], end + 1
	}
	// The brackets may hold only the note's heading, and others mark its end.
	if at := noteEnd.FindStringIndex(text[:min(len(text), longestNote)]); at != nil && strings.IndexByte(text[end:], '[') == at[0]-end {
		return "", at[1]
	}
	return "", end + 1
}

func closingBracket(text string) int {
	depth := 0
	for i := range len(text) {
		switch text[i] {
		case '[':
			depth++
		case ']':
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return -1
}
