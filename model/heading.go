package model

import "strings"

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
