package dublincore

import (
	"encoding/xml"
	"slices"
	"strings"

	"github.com/polyshelf/polyshelf/model"
)

// Element is an XML element with all that it holds.
type Element struct {
	XMLName  xml.Name
	Attrs    []xml.Attr `xml:",any,attr"`
	Text     string     `xml:",chardata"`
	Children []Element  `xml:",any"`
}

// Attr returns the value of an attribute in any namespace, or "".
func (e Element) Attr(name string) string {
	for _, a := range e.Attrs {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// Term is the element's name in lower case. DSpace gives it as an attribute.
func (e Element) Term() string {
	if e.XMLName.Local != "dcvalue" {
		return strings.ToLower(e.XMLName.Local)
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

// values returns the element's text, or that of an RDF list or node inside it.
func (e Element) values() []string {
	if model.Tidy(e.Text) != "" {
		return []string{e.Text}
	}
	var values []string
	for _, child := range e.Children {
		values = append(values, child.values()...)
	}
	return values
}

// scheme names the vocabulary of the element's value, as "lcsh" or "isbn".
func (e Element) scheme() string {
	for _, name := range []string{"scheme", "authority", "qualifier", "type"} {
		if value := strings.ToLower(e.Attr(name)); value != "" && value != "none" {
			return value[strings.LastIndexAny(value, ":/.")+1:]
		}
	}
	return ""
}

// withoutDeclarations drops the xmlns attributes, which an encoder writes afresh.
func (e Element) withoutDeclarations() Element {
	e.Attrs = slices.DeleteFunc(slices.Clone(e.Attrs), func(a xml.Attr) bool {
		return a.Name.Space == "xmlns" || a.Name.Local == "xmlns"
	})
	e.Children = slices.Clone(e.Children)
	for i, child := range e.Children {
		e.Children[i] = child.withoutDeclarations()
	}
	return e
}
