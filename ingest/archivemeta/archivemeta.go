// Package archivemeta reads the Internet Archive's own description of an item:
// its _meta.xml file, or the JSON that the metadata service returns.
package archivemeta

import (
	"cmp"
	"encoding/json"
	"io"
	"iter"
	"regexp"
	"strings"

	"github.com/polyshelf/polyshelf/ingest/decode"
	"github.com/polyshelf/polyshelf/ingest/dublincore"
	"github.com/polyshelf/polyshelf/model"
)

// Metadata holds an item's fields by name. Uploaders may add any name.
type Metadata map[string]decode.Values

// ReadXML yields the record in a _meta.xml file.
func ReadXML(r io.Reader) iter.Seq2[model.Item, error] { return decode.One(r, parseXML) }

// ReadJSON yields the record in a saved reply of the metadata service.
func ReadJSON(r io.Reader) iter.Seq2[model.Item, error] { return decode.One(r, parseJSON) }

func parseXML(r io.Reader) (model.Item, error) {
	var root decode.Node
	data, err := decode.MetadataXML(r, &root)
	if err != nil {
		return model.Item{}, err
	}
	m := Metadata{}
	// An older service wraps the metadata in <results>.
	for _, field := range append(root.All("metadata"), &root)[0].Children() {
		m[field.Name()] = append(m[field.Name()], field.Text())
	}
	return m.item(model.Original{MediaType: "application/xml", Data: data})
}

func parseJSON(r io.Reader) (model.Item, error) {
	var reply struct{ Metadata Metadata }
	if err := decode.MetadataJSON(r, &reply); err != nil {
		return model.Item{}, err
	}
	return reply.Metadata.Item()
}

// Item describes the item, and keeps the fields as its original.
func (m Metadata) Item() (model.Item, error) {
	data, err := json.Marshal(map[string]Metadata{"metadata": m})
	if err != nil {
		return model.Item{}, err
	}
	return m.item(model.Original{MediaType: "application/json", Data: data})
}

// marcResidue matches what the Archive's conversion from MARC leaves around a
// value: a link to an 880, a relator, or a local code after the dates.
var marcResidue = regexp.MustCompile(`^\s*880-\d\d |(, (author|editor|translator|illustrator|recipient)|\. (dn|cn|[a-z]{3}))\.?\s*$`)

func (m Metadata) item(original model.Original) (model.Item, error) {
	// "contributor" is left out, because here it names the lending library.
	var statements []dublincore.Statement
	for _, term := range []string{"title", "creator", "date", "language", "publisher", "description", "subject"} {
		for _, value := range m[term] {
			if term == "creator" || strings.HasPrefix(value, "880-") {
				value = marcResidue.ReplaceAllString(value, "")
			}
			statements = append(statements, dublincore.Statement{Term: term, Value: value})
		}
	}
	record := dublincore.Describe(statements)
	id := model.Tidy(m["identifier"].First())
	if id == "" && record.Title == "" {
		return model.Item{}, model.Errorf(model.ErrInvalid, "it describes no Internet Archive item: it has no identifier and no title")
	}
	record.Title = cmp.Or(record.Title, id)
	record.ScriptTitle = model.TrimPunctuation(m["title-alt-script"].First())
	record.Year = cmp.Or(record.Year, model.ParseYear(m["year"].First()))
	record.Original = original
	item := model.Item{Key: decode.Key(id), Record: record}
	if id != "" {
		item.Identify(model.SchemeArchive, id)
	}
	m.addNumbers(record, "isbn", model.SchemeISBN)
	m.addNumbers(record, "lccn", model.SchemeLCCN)
	m.addNumbers(record, "oclc-id", model.SchemeOCLC)
	return item, nil
}

func (m Metadata) addNumbers(record *model.Record, field string, scheme model.Scheme) {
	for _, value := range m[field] {
		record.AddIdentifier(model.NewIdentifier(scheme, value))
	}
}
