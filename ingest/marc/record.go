// Package marc reads and writes MARC 21 bibliographic records: ISO 2709 in
// UTF-8 or MARC-8, MARCXML, MARC-in-JSON and the mnemonic form (.mrk).
package marc

import (
	"iter"
	"slices"
	"strings"

	"github.com/polyshelf/polyshelf/model"
)

const (
	leaderSize = 24
	maxFields  = 20_000
	// MaxRecordSize is the most bytes that one record may take in any form.
	MaxRecordSize = 8 << 20
)

var errTooLarge = model.Errorf(model.ErrTooLarge, "it has more than %d fields or %d MB", maxFields, MaxRecordSize>>20)

// Record is a MARC record with all of its fields, in Unicode.
type Record struct {
	Leader string
	Fields []Field
}

// Field is a control field, which has only a Value, or a data field, which has
// indicators and subfields.
type Field struct {
	Tag        string
	Value      string
	Ind1, Ind2 byte
	Subfields  []Subfield
}

// Subfield is one coded part of a data field.
type Subfield struct {
	Code  byte
	Value string
}

// Tagged yields the fields that have any of the tags, in the record's order.
func (r *Record) Tagged(tags ...string) iter.Seq[Field] {
	return func(yield func(Field) bool) {
		for _, f := range r.Fields {
			if slices.Contains(tags, f.Tag) && !yield(f) {
				return
			}
		}
	}
}

// first returns the first field with a tag, or an empty field.
func (r *Record) first(tag string) Field {
	for f := range r.Tagged(tag) {
		return f
	}
	return Field{}
}

// Add inserts a field after the last one whose tag is not higher.
func (r *Record) Add(f Field) {
	at := len(r.Fields)
	for at > 0 && r.Fields[at-1].Tag > f.Tag {
		at--
	}
	r.Fields = slices.Insert(r.Fields, at, f)
}

// Get returns the first subfield with a code, or "".
func (f Field) Get(code byte) string {
	for _, s := range f.Subfields {
		if s.Code == code {
			return s.Value
		}
	}
	return ""
}

// join returns the subfields that have any of the codes, with spaces between.
func (f Field) join(codes string) string {
	var values []string
	for _, s := range f.Subfields {
		if strings.IndexByte(codes, s.Code) >= 0 {
			values = append(values, s.Value)
		}
	}
	return strings.Join(values, " ")
}

// isControl allows for local control fields such as FMT.
func (f Field) isControl() bool {
	return len(f.Subfields) == 0 && (f.Value != "" || isControlTag(f.Tag))
}

func isControlTag(tag string) bool { return strings.HasPrefix(tag, "00") }

// codeOf reads an indicator or subfield code. All but printable ASCII is blank.
func codeOf(s string) byte {
	if s == "" || s[0] < ' ' || s[0] > '~' {
		return ' '
	}
	return s[0]
}

// fixed returns s as exactly n printable ASCII characters, as a leader or tag must be.
func fixed(s string, n int) []byte {
	out := make([]byte, 0, n)
	for _, r := range s + strings.Repeat(" ", n) {
		if len(out) == n {
			break
		}
		out = append(out, codeOf(string(r)))
	}
	return out
}

// unicodeLeader is r's leader with the positions that describe its own layout
// set as this package writes it.
func (r *Record) unicodeLeader() []byte {
	leader := fixed(r.Leader, leaderSize)
	copy(leader[9:], "a22")
	copy(leader[20:], "4500")
	return leader
}
