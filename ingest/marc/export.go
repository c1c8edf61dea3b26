package marc

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"golang.org/x/text/language"

	"github.com/polyshelf/polyshelf/model"
)

// FromRecord returns a book's MARC record, from which an import recovers both
// the key and r. If r's original is MARC, its fields are untouched and whatever
// else r says is added. Otherwise the record is built from r.
func FromRecord(key string, r model.Record) (*Record, error) {
	record, err := parseOriginal(r.Original)
	if err != nil {
		return nil, fmt.Errorf("read the original record of %s: %w", key, err)
	}
	if record == nil {
		record = build(key, r)
	}
	record.Fields = slices.DeleteFunc(record.Fields, func(f Field) bool { return f.key() != "" || f.isCorrections() })
	record.Add(dataField("035", "  ", Subfield{'a', keyPrefix + key}))
	stated := record.describe()
	for _, id := range r.Identifiers {
		if !slices.Contains(stated.Identifiers, id) {
			record.Add(identifierField(id))
		}
	}
	for _, h := range r.Headings {
		if !slices.ContainsFunc(stated.Headings, h.Equal) {
			record.Add(HeadingField(h))
		}
	}
	if f := corrections(stated, &r); len(f.Subfields) > 1 {
		record.Add(f)
	}
	return record, nil
}

// parseOriginal returns nil for an original that is not MARC.
func parseOriginal(original model.Original) (*Record, error) {
	switch original.MediaType {
	case mediaTypeBinary:
		return new(binaryParser).parse(original.Data)
	case mediaTypeXML:
		return firstXMLRecord(bytes.NewReader(original.Data))
	default:
		return nil, nil //nolint:nilnil // Having no MARC original is no error.
	}
}

// dataField leaves out the subfields that are empty.
func dataField(tag, indicators string, subfields ...Subfield) Field {
	subfields = slices.DeleteFunc(subfields, func(s Subfield) bool { return s.Value == "" })
	return Field{Tag: tag, Ind1: indicators[0], Ind2: indicators[1], Subfields: subfields}
}

// build makes an abbreviated record of a book, without ISBD punctuation.
func build(key string, r model.Record) *Record {
	year, dates := "", "nuuuuuuuu"
	if r.Year > 0 && r.Year <= 9999 {
		year, dates = strconv.Itoa(r.Year), fmt.Sprintf("s%04d    ", r.Year)
	}
	record := &Record{Leader: "00000nam a22000003c 4500", Fields: []Field{
		{Tag: "001", Value: key},
		{Tag: "003", Value: agency},
		{Tag: "008", Value: "000101" + dates + "xx |||||||||||||||||" + languageCode(r.Language) + " d"},
	}}
	fields := []Field{
		dataField("264", " 1", Subfield{'a', r.Place}, Subfield{'b', r.Publisher}, Subfield{'c', year}),
		dataField("520", "  ", Subfield{'a', r.Description}),
	}
	tag, titleIndicators := "100", "00"
	for _, name := range r.Authors {
		fields = append(fields, dataField(tag, string(nameOrder(name))+" ", Subfield{'a', name}))
		tag, titleIndicators = "700", "10"
	}
	var link string
	if r.ScriptTitle != "" {
		link = "880-01"
		fields = append(fields, dataField("880", titleIndicators, Subfield{'6', "245-01"}, Subfield{'a', r.ScriptTitle}))
	}
	for _, f := range append(fields, dataField("245", titleIndicators, Subfield{'6', link}, Subfield{'a', r.Title})) {
		if len(f.Subfields) > 0 {
			record.Add(f)
		}
	}
	return record
}

// bibliographicCodes has the languages whose MARC code is not their ISO 639-3 one.
var bibliographicCodes = map[string]string{
	"sq": "alb", "hy": "arm", "eu": "baq", "my": "bur", "zh": "chi", "cs": "cze", "nl": "dut", "fr": "fre", "ka": "geo", "de": "ger",
	"el": "gre", "is": "ice", "mk": "mac", "mi": "mao", "ms": "may", "fa": "per", "ro": "rum", "sk": "slo", "bo": "tib", "cy": "wel",
}

func languageCode(tag string) string {
	base, err := language.ParseBase(tag)
	if err != nil {
		return "und"
	}
	return cmp.Or(bibliographicCodes[tag], base.ISO3())
}
