package marc

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"iter"
)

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

func escape(s string) []byte {
	var out bytes.Buffer
	_ = xml.EscapeText(&out, []byte(s)) // A Buffer never fails.
	return out.Bytes()
}

func escapeCode(code byte) []byte { return escape(string(rune(max(code, ' ')))) }
