package web

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/polyshelf/polyshelf/model"
)

// AuthorName turns a catalogued name into the form on a title page:
// "Doubleday, Abner, 1819-1893" becomes "Abner Doubleday".
func AuthorName(catalogued string) string {
	parts := nameParts(catalogued)
	switch {
	case len(parts) == 1:
		return parts[0]
	case isEpithet(parts[1]):
		return parts[0] + ", " + parts[1]
	case len(parts) > 2 && (parts[2] == "Jr." || parts[2] == "Sr."):
		return parts[1] + " " + parts[0] + ", " + parts[2]
	}
	return parts[1] + " " + parts[0]
}

// FilingName is a catalogued name without dates or titles: "Doubleday, Abner".
func FilingName(catalogued string) string { return strings.Join(First(nameParts(catalogued), 2), ", ") }

// Surname is the part of a catalogued name that it is filed under.
func Surname(catalogued string) string { return nameParts(catalogued)[0] }

// nameParts splits a name at its commas, and drops dates and whatever is in
// brackets. There is always one part.
func nameParts(catalogued string) []string {
	name := catalogued
	for _, brackets := range [][2]string{{" (", ")"}, {" [", "]"}} {
		if before, rest, ok := strings.Cut(name, brackets[0]); ok {
			_, after, _ := strings.Cut(rest, brackets[1])
			name = before + after
		}
	}
	var parts []string
	for part := range strings.SplitSeq(name, ",") {
		if part = strings.TrimSpace(part); part != "" && (parts == nil || !strings.ContainsFunc(part, unicode.IsDigit)) {
			parts = append(parts, part)
		}
	}
	if parts == nil {
		return []string{catalogued}
	}
	return parts
}

// isEpithet tells "Emperor of Rome" or "the Younger" from a forename.
func isEpithet(part string) bool {
	first, _ := utf8.DecodeRuneInString(part)
	return unicode.IsLower(first) || strings.Contains(part, " of ") || slices.Contains([]string{"Inc.", "Ltd.", "Editor", "Translator"}, part)
}

// Title is a title as lists show it: without a cataloguer's spaced punctuation,
// and cut if it is very long.
func Title(title string) string {
	return Shorten(strings.ReplaceAll(strings.ReplaceAll(title, " : ", ": "), " ; ", "; "), 140)
}

var volumePattern = regexp.MustCompile(`^[Vv]ol(?:ume|\.)? +0*(\d+|[IVXL]+)\b`)

// titleStop matches a full stop that is unlikely to be an abbreviation's.
var titleStop = regexp.MustCompile(`\pL\p{Ll}{4,}(\. )\p{Lu}`)

// MainTitle is the [model.MainTitle]. If that is long, it ends with its first sentence,
// since old title pages set off the subtitle by a full stop.
func MainTitle(title string) string {
	const long = 60
	main := model.MainTitle(title)
	if len(main) <= long || !strings.Contains(main, ". ") { // A page has many covers, and the pattern is slow.
		return main
	}
	if stop := titleStop.FindStringSubmatchIndex(main); stop != nil {
		return main[:stop[2]]
	}
	return main
}

// ShortTitle is the [MainTitle], cut at a word if it is long. It keeps the number
// that tells the volumes of one work apart.
func ShortTitle(title string) string { return shortTitle(title, 80) }

func shortTitle(title string, limit int) string {
	main := MainTitle(title)
	short := Shorten(main, limit)
	if at := max(strings.LastIndex(title, "Vol"), strings.LastIndex(title, "vol")); at >= len(main) {
		if volume := volumePattern.FindStringSubmatch(title[at:]); volume != nil {
			return strings.Replace(short+", vol.\u00a0", "…,", "…", 1) + volume[1]
		}
	}
	return short
}

// Shorten cuts a text to at most limit characters and an ellipsis, between
// words where there are any.
func Shorten(s string, limit int) string {
	if utf8.RuneCountInString(s) <= limit {
		return s
	}
	s = string([]rune(s)[:limit])
	if space := strings.LastIndexByte(s, ' '); space > len(s)/2 {
		s = s[:space]
	}
	return strings.TrimRight(s, " ,;:.") + "…"
}
