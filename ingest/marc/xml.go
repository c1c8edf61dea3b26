package marc

import (
	"encoding/xml"
	"errors"
	"io"
	"iter"

	"github.com/polyshelf/polyshelf/ingest/decode"
	"github.com/polyshelf/polyshelf/model"
)

// Namespace is the XML namespace of MARCXML.
const Namespace = "http://www.loc.gov/MARC21/slim"

const mediaTypeXML = "application/marcxml+xml"

// ReadXML yields the records of a MARCXML document. They may stand inside
// another kind of document, such as a saved SRU reply.
func ReadXML(r io.Reader) iter.Seq2[model.Item, error] {
	return decode.Records(format, xmlRecords(r), (*Record).Item)
}

func firstXMLRecord(r io.Reader) (*Record, error) {
	for record, err := range xmlRecords(r) {
		return record, err
	}
	return nil, errors.New("it holds no MARC record")
}

func xmlRecords(r io.Reader) iter.Seq2[*Record, error] {
	return func(yield func(*Record, error) bool) {
		d := decode.XML(r)
		for start, err := range decode.Elements(d) {
			if err == nil && (start.Name.Local != "record" || start.Name.Space != Namespace && start.Name.Space != "") {
				continue
			}
			record := new(Record)
			if err == nil {
				err = d.DecodeElement(record, &start)
			}
			if err != nil {
				yield(nil, final(err))
				return
			}
			if !yield(record, nil) {
				return
			}
		}
	}
}

// xmlField is a leader, a control field or a data field.
type xmlField struct {
	Tag       string `xml:"tag,attr"`
	Ind1      string `xml:"ind1,attr"`
	Ind2      string `xml:"ind2,attr"`
	Value     string `xml:",chardata"`
	Subfields []struct {
		Code  string `xml:"code,attr"`
		Value string `xml:",chardata"`
	} `xml:"subfield"`
}

// UnmarshalXML reads a MARCXML record element.
func (r *Record) UnmarshalXML(d *xml.Decoder, _ xml.StartElement) error {
	begin := d.InputOffset()
	for start, err := range decode.Elements(d) {
		var x xmlField
		if err == nil {
			err = d.DecodeElement(&x, &start)
		}
		if err != nil {
			return err
		}
		switch start.Name.Local {
		case "leader":
			r.Leader = x.Value
		case "controlfield":
			r.Fields = append(r.Fields, Field{Tag: x.Tag, Value: x.Value})
		case "datafield":
			f := Field{Tag: x.Tag, Ind1: codeOf(x.Ind1), Ind2: codeOf(x.Ind2)}
			for _, s := range x.Subfields {
				f.Subfields = append(f.Subfields, Subfield{codeOf(s.Code), s.Value})
			}
			r.Fields = append(r.Fields, f)
		}
		if len(r.Fields) > maxFields || d.InputOffset()-begin > MaxRecordSize {
			return errTooLarge
		}
	}
	return nil
}
