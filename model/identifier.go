package model

import (
	"fmt"
	"regexp"
	"strings"
)

// Identifier is a name for a book in some outside scheme.
type Identifier struct {
	Scheme Scheme
	Value  string
}

// Scheme is a system of identifiers.
type Scheme string

// The schemes by which records are paired with texts.
const (
	SchemeGutenberg Scheme = "gutenberg" // The number alone: "20762".
	SchemeArchive   Scheme = "archive"
	SchemeHathi     Scheme = "hathitrust"
	SchemeISBN      Scheme = "isbn" // Thirteen digits.
	SchemeLCCN      Scheme = "lccn"
	SchemeOCLC      Scheme = "oclc"
	SchemeOAI       Scheme = "oai"
	SchemeURL       Scheme = "url"
	// SchemeLocal is a record's number in its own catalogue, such as MARC 001.
	// A text may be named after it, but two catalogues may use the same one.
	SchemeLocal Scheme = "local"
)

// NewIdentifier spells a value in its scheme's one standard way, so that equal
// identifiers compare equal. The result's Value is empty if it is malformed.
func NewIdentifier(scheme Scheme, value string) Identifier {
	value = Tidy(value)
	switch scheme {
	case SchemeISBN:
		value = standardISBN(value)
	case SchemeLCCN:
		value = standardLCCN(value)
	case SchemeOCLC, SchemeGutenberg:
		value = firstGroup(serialNumber, value)
	default:
	}
	return Identifier{Scheme: scheme, Value: value}
}

// identifierForms are the addresses and prefixes that name their scheme.
var identifierForms = []struct {
	scheme  Scheme
	pattern *regexp.Regexp
}{
	{SchemeGutenberg, regexp.MustCompile(`^https?://(?:www\.)?gutenberg\.org/(?:ebooks/|etext/|files/|cache/epub/)?(\d+)\b`)},
	{SchemeArchive, regexp.MustCompile(`^https?://(?:www\.)?archive\.org/(?:details|stream|download)/([\w.-]+)`)},
	{SchemeHathi, regexp.MustCompile(`^https?://(?:hdl\.handle\.net/2027/|babel\.hathitrust\.org/cgi/pt\?id=)([^\s&;#?]+)`)},
	{SchemeOCLC, regexp.MustCompile(`(?i)^(?:\(OCoLC\)|oclc[: ]|urn:oclc:record:|https?://(?:www\.)?worldcat\.org/oclc/)(.+)`)},
	{SchemeLCCN, regexp.MustCompile(`(?i)^(?:lccn[: ]|info:lccn/|https?://lccn\.loc\.gov/)(.+)`)},
	{SchemeISBN, regexp.MustCompile(`(?i)^(?:urn:)?isbn[: ]*(.+)`)},
	{SchemeISBN, regexp.MustCompile(`^(97[89](?:-?\d){10})$`)},
	{SchemeOAI, regexp.MustCompile(`^(oai:\S+)$`)},
	{SchemeURL, regexp.MustCompile(`^(https?://\S+)$`)},
}

// ParseIdentifier reads an identifier that names its own scheme, such as
// "urn:isbn:…" or a web address. The result's Value is empty if s does not.
func ParseIdentifier(s string) Identifier {
	s = Tidy(s)
	for _, form := range identifierForms {
		if value := firstGroup(form.pattern, s); value != "" {
			return NewIdentifier(form.scheme, value)
		}
	}
	return Identifier{}
}

var (
	serialNumber = regexp.MustCompile(`^(?:\(OCoLC\))? ?(?:oc[lmn]|on|pg)? ?0*([1-9]\d*)\b`)
	isbnDigits   = regexp.MustCompile(`^(\d{13}|\d{9}[\dxX])(?:\D|$)`)
)

func firstGroup(pattern *regexp.Regexp, s string) string {
	if match := pattern.FindStringSubmatch(s); match != nil {
		return match[1]
	}
	return ""
}

// standardISBN drops hyphens and remarks, and lengthens ten digits to thirteen.
func standardISBN(s string) string {
	isbn := firstGroup(isbnDigits, strings.ReplaceAll(s, "-", ""))
	if len(isbn) != 10 {
		return isbn
	}
	isbn = "978" + isbn[:9]
	sum := 0
	for i, digit := range isbn {
		sum += int(digit-'0') * (1 + i%2*2)
	}
	return fmt.Sprintf("%s%d", isbn, (10-sum%10)%10)
}

// standardLCCN drops blanks and revision marks, keeps the letter prefix, and
// pads a serial number that follows a hyphen.
func standardLCCN(s string) string {
	s, _, _ = strings.Cut(strings.ReplaceAll(s, " ", ""), "/")
	if year, serial, ok := strings.Cut(s, "-"); ok {
		return fmt.Sprintf("%s%06s", year, serial)
	}
	return s
}
