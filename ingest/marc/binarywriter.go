package marc

import (
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"
)

// The most bytes that ISO 2709's directory and leader can count.
const (
	maxBinaryField  = 9_999
	maxBinaryRecord = 99_999
)

const omissionNote = "Fields were left out to fit the size limit of ISO 2709. The MARCXML export has them all."

// WriteBinary writes records as ISO 2709 in UTF-8, and stops at the first error.
//
// That format limits sizes. A field that is too long is continued in another
// with the same tag. A record that is too long loses its largest notes and
// local fields, and gains a note that says so.
func WriteBinary(w io.Writer, records iter.Seq2[*Record, error]) error {
	for record, err := range records {
		if err != nil {
			return err
		}
		if _, err := w.Write(record.binary()); err != nil {
			return err
		}
	}
	return nil
}

// encodedField is a field's tag, and its content with the closing separator.
type encodedField struct{ tag, content string }

func (r *Record) binary() []byte {
	var fields []encodedField
	for _, f := range r.Fields {
		fields = append(fields, f.encode()...)
	}
	var directory, body []byte
	for _, f := range fit(fields) {
		directory = fmt.Appendf(directory, "%s%04d%05d", f.tag, len(f.content), len(body))
		body = append(body, f.content...)
	}
	base := leaderSize + len(directory) + 1
	leader := r.unicodeLeader()
	copy(leader, fmt.Sprintf("%05d", base+len(body)+1))
	copy(leader[12:], fmt.Sprintf("%05d", base))
	return slices.Concat(leader, directory, []byte{fieldEnd}, body, []byte{recordEnd})
}

var withoutSeparators = strings.NewReplacer("\x1b", " ", "\x1d", " ", "\x1e", " ", "\x1f", " ")

// encode returns the field as one or more that are short enough.
func (f Field) encode() []encodedField {
	tag := string(fixed(f.Tag, 3))
	var fields []encodedField
	finish := func(content string) { fields = append(fields, encodedField{tag, content + string(rune(fieldEnd))}) }
	if f.isControl() {
		for _, piece := range pieces(withoutSeparators.Replace(f.Value), maxBinaryField-1) {
			finish(piece)
		}
		return fields
	}
	indicators := string([]byte{max(f.Ind1, ' '), max(f.Ind2, ' ')})
	content := indicators
	for _, s := range f.Subfields {
		opening := string([]byte{subfieldStart, max(s.Code, ' ')})
		for _, piece := range pieces(withoutSeparators.Replace(s.Value), maxBinaryField-len(indicators+opening)-1) {
			if len(content)+len(opening)+len(piece) >= maxBinaryField {
				finish(content)
				content = indicators
			}
			content += opening + piece
		}
	}
	finish(content)
	return fields
}

// pieces cuts s into parts of at most size bytes, between words where it can.
func pieces(s string, size int) []string {
	var parts []string
	for len(s) > size {
		end := strings.LastIndexByte(s[:size], ' ') + 1
		if end < size/2 {
			for end = size; end > size-utf8.UTFMax && !utf8.RuneStart(s[end]); {
				end--
			}
		}
		parts, s = append(parts, s[:end]), s[end:]
	}
	return append(parts, s)
}

// fit drops fields until the record is short enough.
func fit(fields []encodedField) []encodedField {
	size := leaderSize + 2
	for _, f := range fields {
		size += entrySize + len(f.content)
	}
	if size <= maxBinaryRecord {
		return fields
	}
	note := dataField("590", "  ", Subfield{'a', omissionNote}).encode()[0]
	size += entrySize + len(note.content)
	for size > maxBinaryRecord {
		worst := 0
		for i, f := range fields {
			if f.expendability() >= fields[worst].expendability() {
				worst = i
			}
		}
		size -= entrySize + len(fields[worst].content)
		fields = slices.Delete(fields, worst, worst+1)
	}
	return append(fields, note)
}

// expendability ranks notes and local fields first, identifiers and the title
// last, and long fields before short ones.
func (f encodedField) expendability() int {
	switch {
	case f.tag < "300" || f.tag == correctionsTag:
		return len(f.content)
	case f.tag[0] == '5' || f.tag >= "900":
		return 2*maxBinaryField + len(f.content)
	default:
		return maxBinaryField + len(f.content)
	}
}
