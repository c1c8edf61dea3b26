package marc

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"iter"

	"github.com/polyshelf/polyshelf/ingest/decode"
	"github.com/polyshelf/polyshelf/model"
)

// Namespace is the XML namespace of MARCXML.
const Namespace = "http://www.loc.gov/MARC21/slim"

const (
	mediaTypeXML = "application/marcxml+xml"
	leaderSize   = 24
	maxFields    = 20_000
	// MaxRecordSize is the most bytes that one record may take in any form.
	MaxRecordSize = 8 << 20
)

var (
	errTooLarge = model.Errorf(model.ErrTooLarge, "it has more than %d fields or %d MB", maxFields, MaxRecordSize>>20)
	errNoRecord = model.Errorf(model.ErrInvalid, "it holds no MARC record")
)

// ReadXML yields the records of a MARCXML document. They may stand inside
// another kind of document, such as a saved SRU reply.
func ReadXML(r io.Reader) iter.Seq2[model.Item, error] {
	return numbered(func(yield func(model.Item, error) bool) {
		for record, err := range xmlRecords(r) {
			var item model.Item
			if err == nil {
				item, err = record.Item()
			}
			if !yield(item, err) {
				return
			}
		}
	})
}

func firstXMLRecord(r io.Reader) (*Record, error) {
	for record, err := range xmlRecords(r) {
		return record, err
	}
	return nil, errNoRecord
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
			if !yield(record, err) || err != nil {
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

// WriteXML writes records as one MARCXML collection. It stops at the first error.
func WriteXML(w io.Writer, records iter.Seq2[*Record, error]) error {
	if _, err := fmt.Fprintf(w, "%s<collection xmlns=%q>\n", xml.Header, Namespace); err != nil {
		return err
	}
	var buffer []byte
	for record, err := range records {
		if err != nil {
			return err
		}
		buffer = record.appendXML(buffer[:0])
		if _, err := w.Write(buffer); err != nil {
			return err
		}
	}
	_, err := io.WriteString(w, "</collection>\n")
	return err
}

func (r *Record) appendXML(b []byte) []byte {
	b = fmt.Appendf(b, "<record xmlns=%q>\n  <leader>%s</leader>\n", Namespace, escape(string(r.unicodeLeader())))
	for _, f := range r.Fields {
		if f.isControl() {
			b = fmt.Appendf(b, "  <controlfield tag=\"%s\">%s</controlfield>\n", escape(f.Tag), escape(f.Value))
			continue
		}
		b = fmt.Appendf(b, "  <datafield tag=\"%s\" ind1=\"%s\" ind2=\"%s\">\n", escape(f.Tag), escapeCode(f.Ind1), escapeCode(f.Ind2))
		for _, s := range f.Subfields {
			b = fmt.Appendf(b, "    <subfield code=\"%s\">%s</subfield>\n", escapeCode(s.Code), escape(s.Value))
		}
		b = append(b, "  </datafield>\n"...)
	}
	return append(b, "</record>\n"...)
}

// unicodeLeader is r's leader with the positions that describe its own layout
// set as this package writes it.
func (r *Record) unicodeLeader() []byte {
	leader := fixed(r.Leader, leaderSize)
	copy(leader[9:], "a22")
	copy(leader[20:], "4500")
	return leader
}

func escape(s string) []byte {
	var out bytes.Buffer
	_ = xml.EscapeText(&out, []byte(s)) // A Buffer never fails.
	return out.Bytes()
}

func escapeCode(code byte) []byte { return escape(string(rune(max(code, ' ')))) }
