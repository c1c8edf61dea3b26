package model

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Record is a catalogue record, whatever format it arrived in.
type Record struct {
	Title string
	// ScriptTitle is the title in its original script (MARC 880), if that differs.
	ScriptTitle string
	Authors     []string
	Year        int // Of publication; zero if unknown.
	// Language is a BCP 47 base tag such as "en" or "grc", or empty if unknown.
	Language    string
	Publisher   string
	Place       string
	Description string
	Headings    []Heading
	Identifiers []Identifier
	// Original is the record as it arrived.
	Original Original
}

// Original is a record in the form in which it arrived.
type Original struct {
	MediaType string
	Data      []byte
}

// AddAuthor appends a name, unless it is empty or already there.
func (r *Record) AddAuthor(name string) {
	if name != "" && !slices.Contains(r.Authors, name) {
		r.Authors = append(r.Authors, name)
	}
}

// AddHeading appends a heading, unless it is empty or already there.
func (r *Record) AddHeading(h Heading) {
	if len(h.Parts) > 0 && !slices.ContainsFunc(r.Headings, h.Equal) {
		r.Headings = append(r.Headings, h)
	}
}

// AddIdentifier appends an identifier, unless it is empty or already there.
func (r *Record) AddIdentifier(id Identifier) {
	if id.Value != "" && !slices.Contains(r.Identifiers, id) {
		r.Identifiers = append(r.Identifiers, id)
	}
}

// Identifier returns the record's first identifier in a scheme, or "".
func (r *Record) Identifier(scheme Scheme) string {
	for _, id := range r.Identifiers {
		if id.Scheme == scheme {
			return id.Value
		}
	}
	return ""
}

// Tidy composes the accents of a catalogue value, drops its control characters
// and leaves single spaces between its words.
func Tidy(s string) string {
	s = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && !unicode.IsSpace(r) {
			return -1
		}
		return r
	}, s)
	return norm.NFC.String(strings.Join(strings.Fields(s), " "))
}

// abbreviations keep their full stop at the end of a value.
var abbreviations = []string{"etc", "Jr", "Sr", "Co", "Inc", "Ltd", "St", "Dept", "Mrs", "cent"}

// TrimPunctuation is [Tidy] without the closing punctuation that cataloguers
// add. A full stop stays after an initial, an abbreviation or another stop.
func TrimPunctuation(s string) string {
	s = strings.TrimRight(Tidy(s), " ,;:/=")
	rest, stopped := strings.CutSuffix(s, ".")
	if !stopped || strings.HasSuffix(rest, ".") {
		return s
	}
	word := rest[len(strings.TrimRightFunc(rest, unicode.IsLetter)):]
	first, size := utf8.DecodeRuneInString(word)
	if size == len(word) && unicode.IsUpper(first) || slices.Contains(abbreviations, word) {
		return s
	}
	return strings.TrimSpace(rest)
}

// yearPattern finds four digits that stand alone or open a date such as 18590101.
var yearPattern = regexp.MustCompile(`(?:^|\D)(1\d{3}|20\d\d)(?:[01]\d[0-3]\d)?(?:\D|$)`)

// ParseYear returns the first year in a date of any spelling ("c1859.",
// "24/11/1859"), or zero if it has no year of four digits.
func ParseYear(date string) int {
	match := yearPattern.FindStringSubmatch(date)
	if match == nil {
		return 0
	}
	year, _ := strconv.Atoi(match[1]) // The pattern admits digits only.
	return year
}
