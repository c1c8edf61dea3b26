// Package opf reads the metadata of an Open Packaging Format file, which
// Calibre keeps beside each book and every EPUB holds.
package opf

import (
	"cmp"
	"encoding/xml"
	"io"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/polyshelf/polyshelf/ingest/decode"
	"github.com/polyshelf/polyshelf/ingest/dublincore"
	"github.com/polyshelf/polyshelf/model"
)

// MediaType is that of a package document.
const MediaType = "application/oebps-package+xml"

// Read yields the record of a package document.
func Read(r io.Reader) iter.Seq2[model.Item, error] { return decode.One(r, parse) }

func parse(r io.Reader) (model.Item, error) {
	var document struct {
		Metadata Metadata `xml:"metadata"`
	}
	data, err := decode.MetadataXML(r, &document)
	if err != nil {
		return model.Item{}, err
	}
	record := document.Metadata.Record()
	if record.Title == "" {
		return model.Item{}, model.Errorf(model.ErrInvalid, "the OPF metadata has no title")
	}
	record.Original = model.Original{MediaType: MediaType, Data: data}
	return model.Item{Record: record}, nil
}

// Metadata is the metadata element of a package document, for encoding/xml to fill.
type Metadata struct {
	Elements []*decode.Node `xml:",any"`
	// Wrapped holds the same in the oldest packages.
	Wrapped struct {
		Elements []*decode.Node `xml:",any"`
	} `xml:"dc-metadata"`
}

// Record describes the book. It leaves the original for the caller to set.
func (m Metadata) Record() *model.Record {
	var statements []dublincore.Statement
	var subtitle string
	for _, e := range m.refined() {
		switch e.Attr("title-type") {
		case "", "main":
			for _, s := range dublincore.Statements(e) {
				statements = append(statements, catalogued(s, e))
			}
		case "subtitle":
			subtitle = cmp.Or(subtitle, e.Text())
		}
	}
	record := dublincore.Describe(statements)
	record.Title = decode.Title(record.Title + "\n" + subtitle)
	if record.Identifier(model.SchemeGutenberg) != "" && record.Year >= gutenbergFounded {
		record.Year = 0 // That is when it was released, not when it was printed.
	}
	return record
}

const gutenbergFounded = 1971

// refined returns the elements with EPUB 3's refinements as attributes, which
// is how EPUB 2 writes them.
func (m Metadata) refined() []*decode.Node {
	elements := slices.Concat(m.Wrapped.Elements, m.Elements)
	refinements := map[string][]xml.Attr{}
	for _, e := range elements {
		if id, ok := strings.CutPrefix(e.Attr("refines"), "#"); ok && id != "" {
			refinements[id] = append(refinements[id], xml.Attr{Name: xml.Name{Local: e.Attr("property")}, Value: e.String()})
		}
	}
	for _, e := range elements {
		e.Start.Attr = slices.Concat(refinements[e.Attr("id")], e.Start.Attr)
		delete(refinements, e.Attr("id"))
	}
	return elements
}

// catalogued restates what an element says as a catalogue would.
func catalogued(s dublincore.Statement, e *decode.Node) dublincore.Statement {
	switch s.Term {
	case "creator", "contributor":
		s.Value = catalogueName(e)
	case "date":
		return publicationDate(s, e.Attr("event"))
	case "identifier":
		s.Value = strings.ReplaceAll(s.Value, "|", ":") // Calibre's spelling of a colon.
	}
	return s
}

// catalogueName prefers "Carroll, Lewis" to "Lewis Carroll". It is empty for the
// program that made the file, and for Calibre's word for no author.
func catalogueName(e *decode.Node) string {
	if e.Attr("role") == "bkp" || e.String() == "Unknown" {
		return ""
	}
	// Calibre files each of several authors under all of their names.
	if name := e.Attr("file-as"); strings.Contains(name, ",") && !strings.Contains(name, " & ") {
		return name
	}
	return e.String()
}

// publicationDate blanks the dates of other events, and prefers the first printing.
func publicationDate(s dublincore.Statement, event string) dublincore.Statement {
	switch event {
	case "original-publication":
		s.Term = "issued"
	case "", "publication":
	default:
		s.Value = ""
	}
	// Calibre writes local midnight in UTC, which can fall in the year before.
	if moment, err := time.Parse(time.RFC3339, strings.TrimSpace(s.Value)); err == nil {
		s.Value = moment.Add(12 * time.Hour).Format("2006")
	}
	return s
}
