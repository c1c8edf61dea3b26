// Package dublincore reads Dublin Core records in XML: simple, qualified, in
// RDF, and as DSpace exports them. Formats built on Dublin Core share [Describe].
package dublincore

import (
	"encoding/xml"
	"errors"
	"io"
	"iter"
	"slices"

	"github.com/polyshelf/polyshelf/ingest/decode"
	"github.com/polyshelf/polyshelf/model"
)

// Read yields the records of a document, wherever in it they stand.
func Read(r io.Reader) iter.Seq2[model.Item, error] {
	var root decode.Node
	if _, err := decode.MetadataXML(r, &root); err != nil {
		return func(yield func(model.Item, error) bool) { yield(model.Item{}, err) }
	}
	return decode.Records("Dublin Core", func(yield func(*decode.Node, error) bool) {
		for _, record := range records(&root) {
			if !yield(record, nil) {
				return
			}
		}
	}, Item)
}

// records returns the outermost elements that have a title. So that it can be
// reported, one with a creator or a subject counts too, unless it holds others.
func records(e *decode.Node) []*decode.Node {
	has := func(terms ...string) bool {
		return slices.ContainsFunc(e.Children(), func(child *decode.Node) bool { return slices.Contains(terms, term(child)) })
	}
	if has("title") {
		return []*decode.Node{e}
	}
	var found []*decode.Node
	for _, child := range e.Children() {
		found = append(found, records(child)...)
	}
	if found == nil && has("creator", "subject") {
		return []*decode.Node{e}
	}
	return found
}

// Item describes the book that e's children tell of, and keeps e as the original.
func Item(e *decode.Node) (model.Item, error) {
	var statements []Statement
	for _, child := range e.Children() {
		statements = append(statements, Statements(child)...)
	}
	record := Describe(statements)
	if record.Title == "" {
		return model.Item{}, errors.New("it has no title")
	}
	data, err := xml.Marshal(e)
	record.Original = model.Original{MediaType: "application/dc+xml", Data: data}
	return model.Item{Record: record}, err
}
