package model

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
	SchemeISBN      Scheme = "isbn"
	SchemeLCCN      Scheme = "lccn"
	SchemeOCLC      Scheme = "oclc"
	SchemeOAI       Scheme = "oai"
	SchemeURL       Scheme = "url"
)

// Original is a record in the form in which it arrived.
type Original struct {
	MediaType string
	Data      []byte
}
