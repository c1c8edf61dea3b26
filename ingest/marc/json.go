package marc

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"strings"

	"github.com/polyshelf/polyshelf/ingest/decode"
	"github.com/polyshelf/polyshelf/model"
)

var jsonStart = regexp.MustCompile(`^[\s\[]*\{\s*"(leader"\s*:|fields"\s*:\s*\[\s*\{\s*"\w{3}"|records"\s*:\s*\{\s*"\d+")`)

// IsJSON reports whether a file that opens with head is one for [ReadJSON].
func IsJSON(head string) bool { return jsonStart.MatchString(head) }

// jsonRecord is a MARC-in-JSON record, or a reply of HathiTrust's Bib API.
type jsonRecord struct {
	Leader string                 `json:"leader"`
	Fields []map[string]jsonField `json:"fields"` // Each has its tag as its one key.
	hathiReply
	volume *hathiVolume // The one of the reply's that is meant.
}

// jsonField is a control field's string, or a data field's object.
type jsonField struct {
	value     string
	Ind1      string              `json:"ind1"`
	Ind2      string              `json:"ind2"`
	Subfields []map[string]string `json:"subfields"` // Each has its code as its one key.
}

func (f *jsonField) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, &f.value)
	}
	type object jsonField
	return json.Unmarshal(data, (*object)(f))
}

// ReadJSON yields the records of a MARC-in-JSON file: one object, an array, or
// an object on each line. It also reads saved replies of HathiTrust's Bib API.
func ReadJSON(r io.Reader) iter.Seq2[model.Item, error] {
	return decode.Records(format, jsonRecords(r), jsonRecord.item)
}

// jsonRecords yields a reply of HathiTrust's once for each of its volumes.
func jsonRecords(r io.Reader) iter.Seq2[jsonRecord, error] {
	return func(yield func(jsonRecord, error) bool) {
		for object, err := range jsonObjects(r) {
			var j jsonRecord
			if err == nil {
				err = decode.JSON(object, &j)
			}
			if (err != nil || j.Records == nil) && !yield(j, err) {
				return
			}
			for i := 0; err == nil && j.Records != nil && i < len(j.Volumes); i++ {
				if j.volume = &j.Volumes[i]; !yield(j, nil) {
					return
				}
			}
		}
	}
}

// jsonObjects yields the values of a stream or of one array. An error comes last.
func jsonObjects(r io.Reader) iter.Seq2[json.RawMessage, error] {
	return func(yield func(json.RawMessage, error) bool) {
		buffered := bufio.NewReader(decode.UTF8(r))
		head, _ := buffered.Peek(buffered.Size()) // The decoder meets any error again.
		limited := &io.LimitedReader{R: buffered, N: MaxRecordSize}
		d := json.NewDecoder(limited)
		inArray := strings.HasPrefix(strings.TrimSpace(string(head)), "[")
		if inArray {
			_, _ = d.Token() // It is the bracket.
		}
		for ; !inArray || d.More(); limited.N = MaxRecordSize {
			var object json.RawMessage
			err := d.Decode(&object)
			if err != nil && limited.N == 0 {
				err = errTooLarge
			}
			if err != nil && (inArray || !errors.Is(err, io.EOF)) {
				yield(nil, final(err))
			}
			if err != nil || !yield(object, nil) {
				return
			}
		}
		if _, err := d.Token(); err != nil {
			yield(nil, fmt.Errorf("the array is not closed: %w", err))
		}
	}
}

func (j jsonRecord) item() (model.Item, error) {
	if j.volume != nil {
		return j.describe(j.volume)
	}
	record := &Record{Leader: j.Leader}
	for _, tagged := range j.Fields {
		for tag, field := range tagged {
			record.Fields = append(record.Fields, field.field(tag))
		}
	}
	return record.Item()
}

func (f *jsonField) field(tag string) Field {
	if f.Subfields == nil && f.Ind1 == "" {
		return Field{Tag: tag, Value: f.value}
	}
	field := Field{Tag: tag, Ind1: codeOf(f.Ind1), Ind2: codeOf(f.Ind2)}
	for _, coded := range f.Subfields {
		for code, value := range coded {
			field.Subfields = append(field.Subfields, Subfield{codeOf(code), value})
		}
	}
	return field
}
