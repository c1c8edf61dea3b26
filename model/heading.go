package model

import (
	"regexp"
	"slices"
	"strings"
)

// Heading is a subject heading: a main term and its subdivisions, in order.
type Heading struct {
	Parts []string
	Kind  HeadingKind
	// Thesaurus is [LCSH], another source code such as "mesh" or "fast", or
	// empty if the record does not say.
	Thesaurus string
}

// LCSH is the source code of the Library of Congress Subject Headings.
const LCSH = "lcsh"

// HeadingKind says what a heading's main term names.
type HeadingKind string

// The kinds of heading, after MARC's 6XX fields.
const (
	HeadingTopic        HeadingKind = "topic"
	HeadingPerson       HeadingKind = "person"
	HeadingOrganisation HeadingKind = "organisation"
	HeadingMeeting      HeadingKind = "meeting"
	HeadingTitle        HeadingKind = "title"
	HeadingPlace        HeadingKind = "place"
	HeadingPeriod       HeadingKind = "period"
	HeadingEvent        HeadingKind = "event"
	HeadingGenre        HeadingKind = "genre"
)

const headingSeparator = " -- "

// String joins the heading's parts with " -- ".
func (h Heading) String() string { return strings.Join(h.Parts, headingSeparator) }

// Equal reports whether two headings have the same words, kind and thesaurus.
func (h Heading) Equal(other Heading) bool {
	return h.Kind == other.Kind && h.Thesaurus == other.Thesaurus && slices.Equal(h.Parts, other.Parts)
}

var (
	// subdivisionDash includes what word processors make of two hyphens.
	subdivisionDash = regexp.MustCompile(`--+|—| – `)
	// datedName matches "Lincoln, Abraham, 1809-1865", and some events too.
	datedName = regexp.MustCompile(`^[^,]+, [^\d,]+, (.* )?\d{3,4}\??-(\d{3,4}\??)?$`)
	eventWord = regexp.MustCompile(`\b(Wars?|Battles?|Siege|Campaign|Expedition|Revolution|Rebellion|Crusade|Trial|Strike|Conference)\b`)
	formTerm  = regexp.MustCompile(`(?i)\b(fiction|stories|tales|poetry|poems|drama|plays|essays|novels|satire|fables|` +
		`comedies|tragedies|bildungsromans|autobiographies|biographies|diaries|electronic books)( \([^)]*\))?(, \pL+)?$`)
)

// ParseHeading reads a heading written as "Main term -- Subdivision", with or
// without the spaces. Such text does not state its kind: a name with dates is
// taken for a person, and all else for a topic. Blank text gives no parts.
func ParseHeading(s, thesaurus string) Heading {
	h := Heading{Kind: HeadingTopic, Thesaurus: thesaurus}
	for _, part := range subdivisionDash.Split(s, -1) {
		if part = TrimPunctuation(part); part != "" {
			h.Parts = append(h.Parts, part)
		}
	}
	if len(h.Parts) > 0 && datedName.MatchString(h.Parts[0]) && !eventWord.MatchString(h.Parts[0]) {
		h.Kind = HeadingPerson
	}
	return h
}

// IsForm reports whether the heading says what a book is ("Sea stories") and
// not what it is about. Older records file such terms among the topics.
func (h Heading) IsForm() bool {
	return h.Kind == HeadingGenre || h.Kind == HeadingTopic && len(h.Parts) == 1 && formTerm.MatchString(h.Parts[0])
}
