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

// correctionsTag is a local field. Marked with our agency in $5, it holds the
// title ($t), authors ($a), year ($d) and language ($l) where the library's
// differ from those of the original's own fields.
const correctionsTag = "989"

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

func identifierField(id model.Identifier) Field {
	switch id.Scheme {
	case model.SchemeISBN:
		return dataField("020", "  ", Subfield{'a', id.Value})
	case model.SchemeLCCN:
		return dataField("010", "  ", Subfield{'a', id.Value})
	case model.SchemeOCLC:
		return dataField("035", "  ", Subfield{'a', "(OCoLC)" + id.Value})
	case model.SchemeURL:
		return dataField("856", "41", Subfield{'u', id.Value})
	default:
		return dataField("024", "7 ", Subfield{'a', id.Value}, Subfield{'2', string(id.Scheme)})
	}
}

func (f Field) isCorrections() bool { return f.Tag == correctionsTag && f.Get('5') == agency }

// corrections returns the field that turns what was stated into what is wanted.
func corrections(stated, wanted *model.Record) Field {
	f := dataField(correctionsTag, "  ")
	add := func(differs bool, code byte, value string) {
		if differs {
			f.Subfields = append(f.Subfields, Subfield{code, value})
		}
	}
	add(stated.Title != wanted.Title, 't', wanted.Title)
	add(len(stated.Authors) > 0 && len(wanted.Authors) == 0, 'a', "")
	for _, name := range wanted.Authors {
		add(!slices.Equal(stated.Authors, wanted.Authors), 'a', name)
	}
	add(stated.Year != wanted.Year, 'd', strconv.Itoa(wanted.Year))
	add(stated.Language != wanted.Language, 'l', wanted.Language)
	add(true, '5', agency)
	return f
}

// correct applies a field that [corrections] made.
func (f Field) correct(r *model.Record) {
	var named model.Record
	for _, s := range f.Subfields {
		switch value := model.Tidy(s.Value); s.Code {
		case 't':
			r.Title = value
		case 'a':
			named.AddAuthor(value)
			r.Authors = named.Authors
		case 'd':
			r.Year = max(number([]byte(value[:min(len(value), 4)])), 0)
		case 'l':
			r.Language = value
		}
	}
}
