// Package dublincore reads Dublin Core records in XML: simple, qualified, in
// RDF, and as DSpace exports them. Formats built on Dublin Core share [Describe].
package dublincore

import (
	"encoding/xml"
	"io"
	"iter"
	"slices"

	"github.com/polyshelf/polyshelf/ingest/decode"
	"github.com/polyshelf/polyshelf/model"
)

// Read yields a record for each element of the document that has a title.
func Read(r io.Reader) iter.Seq2[model.Item, error] {
	return decode.KeyRecords(func(yield func(model.Item, error) bool) {
		var root Element
		if _, err := decode.MetadataXML(r, &root); err != nil {
			yield(model.Item{}, err)
			return
		}
		records := root.records()
		if len(records) == 0 {
			yield(model.Item{}, model.Errorf(model.ErrInvalid, "it holds no Dublin Core record with a title"))
		}
		for _, record := range records {
			if !yield(record.Item()) {
				return
			}
		}
	})
}

func (e Element) records() []Element {
	if slices.ContainsFunc(e.Children, func(child Element) bool { return child.Term() == "title" }) {
		return []Element{e}
	}
	var records []Element
	for _, child := range e.Children {
		records = append(records, child.records()...)
	}
	return records
}

// Item describes the book that e's children tell of, and keeps e as the original.
func (e Element) Item() (model.Item, error) {
	record := Describe(e.Children)
	if record.Title == "" {
		return model.Item{}, model.Errorf(model.ErrInvalid, "the Dublin Core record has no title")
	}
	data, err := xml.Marshal(e.withoutDeclarations())
	if err != nil {
		return model.Item{}, decode.Invalid(err, "the Dublin Core record")
	}
	record.Original = model.Original{MediaType: "application/dc+xml", Data: data}
	return model.Item{Record: record}, nil
}
