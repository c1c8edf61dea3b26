package dublincore

import (
	"strings"

	"github.com/polyshelf/polyshelf/ingest/decode"
)

// Statement is one thing that a record says of a book.
type Statement struct {
	// Term is Dublin Core's, in lower case, as "title".
	Term string
	// Scheme names the vocabulary of the value, as "lcsh" or "isbn", or is empty.
	Scheme string
	Value  string
}

// Statements returns what an element says: its text, or each value of an RDF list or
// node inside it.
func Statements(e *decode.Node) []Statement {
	var statements []Statement
	for _, value := range values(e) {
		statements = append(statements, Statement{Term: term(e), Scheme: scheme(e), Value: value})
	}
	return statements
}

func values(e *decode.Node) []string {
	if e.HasOwnText() {
		return []string{e.Text()}
	}
	var all []string
	for _, child := range e.Children() {
		all = append(all, values(child)...)
	}
	return all
}

// term is the element's name, which DSpace gives as attributes.
func term(e *decode.Node) string {
	if e.Name() != "dcvalue" {
		return e.Name()
	}
	switch qualifier := e.Attr("qualifier"); qualifier {
	case "author":
		return "creator"
	case "issued", "alternative", "accessioned", "available", "provenance":
		return qualifier
	default:
		return e.Attr("element")
	}
}

func scheme(e *decode.Node) string {
	for _, name := range []string{"scheme", "authority", "qualifier", "type"} {
		if value := strings.ToLower(e.Attr(name)); value != "" && value != "none" {
			return value[strings.LastIndexAny(value, ":/.")+1:]
		}
	}
	return ""
}
