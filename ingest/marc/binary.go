package marc

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/polyshelf/polyshelf/model"
)

// The layout of ISO 2709.
const (
	mediaTypeBinary = "application/marc"
	recordEnd       = 0x1d
	fieldEnd        = 0x1e
	subfieldStart   = 0x1f
	entrySize       = 12 // A tag, four digits of length and five of offset.
)

// padding is what programs and transfers leave between records.
const padding = " \t\r\n\x00\x1a\ufeff"

// binaryStart matches a leader and the first directory entry.
var binaryStart = regexp.MustCompile(`^\d{5}[ -~]{7}\d{5}(?s:.{7})\w{3}\d{9}`)

// IsBinary reports whether a file that opens with head is in ISO 2709.
func IsBinary(head []byte) bool { return binaryStart.Match(bytes.TrimLeft(head, padding)) }

// ReadBinary yields the records of an ISO 2709 file, in UTF-8 or MARC-8. It
// trusts the separators over the stated lengths and the bytes over the stated
// encoding, since both statements are often wrong. A bad record fails alone.
func ReadBinary(r io.Reader) iter.Seq2[model.Item, error] {
	return numbered(func(yield func(model.Item, error) bool) {
		for data, err := range split(r, recordEnd) {
			var item model.Item
			if err == nil {
				if data = bytes.TrimLeft(data, padding); len(data) == 0 {
					continue
				}
				item, err = binaryItem(data)
			}
			if !yield(item, err) {
				return
			}
		}
	})
}

// split yields the pieces of r, each with its end. A piece is valid until the next.
func split(r io.Reader, end byte) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		scanner := bufio.NewScanner(r)
		scanner.Buffer(make([]byte, 0, 64<<10), MaxRecordSize)
		scanner.Split(func(data []byte, atEOF bool) (int, []byte, error) {
			if i := bytes.IndexByte(data, end); i >= 0 {
				return i + 1, data[:i+1], nil
			}
			if atEOF && len(data) > 0 {
				return len(data), data, nil
			}
			return 0, nil, nil
		})
		for scanner.Scan() {
			if !yield(scanner.Bytes(), nil) {
				return
			}
		}
		if err := scanner.Err(); errors.Is(err, bufio.ErrTooLong) {
			yield(nil, errTooLarge)
		} else if err != nil {
			yield(nil, err)
		}
	}
}

func binaryItem(data []byte) (model.Item, error) {
	var p binaryParser
	record, err := p.parse(data)
	if err != nil {
		return model.Item{}, err
	}
	return record.item(model.Original{MediaType: mediaTypeBinary, Data: bytes.Clone(data)}, p.warnings)
}

// binaryParser reads one record.
type binaryParser struct {
	notes
	utf8 bool
}

func (p *binaryParser) parse(data []byte) (*Record, error) {
	if len(data) <= leaderSize || number(data[:5]) < 0 {
		return nil, errors.New("it does not begin with a MARC leader")
	}
	data = p.undoRecoding(data)
	directory, body, ok := bytes.Cut(data[leaderSize:], []byte{fieldEnd})
	if len(directory) > maxFields*entrySize || bytes.Count(body, []byte{fieldEnd}) > maxFields {
		return nil, errTooLarge
	}
	entries := slices.Collect(slices.Chunk(directory, entrySize))
	var contents [][]byte
	if ok && len(directory)%entrySize == 0 {
		contents, ok = p.locate(entries, body)
	}
	if !ok || len(contents) != len(entries) {
		if data[len(data)-1] != recordEnd {
			return nil, errors.New("it is cut short")
		}
		return nil, errors.New("its directory does not match its fields")
	}
	p.chooseEncoding(data[9], body)
	record := &Record{Leader: string(fixed(string(data[:leaderSize]), leaderSize))}
	for i, entry := range entries {
		record.Fields = append(record.Fields, p.field(string(fixed(string(entry[:3]), 3)), contents[i]))
	}
	return record, nil
}

// number reads digits, or returns -1.
func number(digits []byte) int {
	n, err := strconv.Atoi(string(digits))
	if err != nil {
		return -1
	}
	return n
}

// undoRecoding restores a record whose bytes were taken for Latin-1 and saved
// as UTF-8. The proof is that undoing it gives the length that the leader states.
func (p *binaryParser) undoRecoding(data []byte) []byte {
	stated := number(data[:5])
	if stated >= len(data) || stated <= leaderSize {
		return data
	}
	restored, err := charmap.ISO8859_1.NewEncoder().Bytes(data)
	if err != nil || len(restored) != stated {
		return data
	}
	// A writer that counted characters instead of bytes gives the same lengths.
	if !utf8.Valid(restored) && data[9] == 'a' {
		return data
	}
	p.warn("the record had been converted to UTF-8 as if it were Latin-1, and was restored")
	return restored
}

// locate returns the content of each directory entry. If the offsets are wrong
// but the number of fields is right, it takes the fields in order.
func (p *binaryParser) locate(entries [][]byte, body []byte) (contents [][]byte, ok bool) {
	inOrder := bytes.Split(body, []byte{fieldEnd})
	inOrder = inOrder[:len(inOrder)-1] // The rest is the record's end.
	byOffset, offset := make(map[int][]byte, len(inOrder)), 0
	for _, content := range inOrder {
		byOffset[offset] = content
		offset += len(content) + 1
	}
	for _, entry := range entries {
		content, found := byOffset[number(entry[7:])]
		if !found {
			p.warn("the record's directory has wrong offsets; its fields were taken in order")
			return inOrder, len(inOrder) == len(entries)
		}
		delete(byOffset, number(entry[7:]))
		contents = append(contents, content)
	}
	return contents, true
}

// chooseEncoding lets the label decide only where the bytes do not.
func (p *binaryParser) chooseEncoding(label byte, body []byte) {
	sound, unsound := 0, 0
	for _, r := range string(body) {
		if r == utf8.RuneError {
			unsound++
		} else if r >= utf8.RuneSelf {
			sound++
		}
	}
	unsound -= bytes.Count(body, []byte(string(utf8.RuneError)))
	escapes := bytes.IndexByte(body, escapeByte) >= 0
	if label == 'a' {
		if p.utf8 = sound >= unsound && (sound > 0 || !escapes); !p.utf8 {
			p.warn("the record is labelled UTF-8 but was read as MARC-8")
		}
	} else if p.utf8 = sound > unsound && !escapes; p.utf8 {
		p.warn("the record is labelled MARC-8 but was read as UTF-8")
	}
}

func (p *binaryParser) field(tag string, content []byte) Field {
	parts := bytes.Split(content, []byte{subfieldStart})
	if len(parts) == 1 && (isControlTag(tag) || len(content) != 2) {
		return Field{Tag: tag, Value: p.text(tag, content)}
	}
	indicators := fixed(string(parts[0]), 2)
	f := Field{Tag: tag, Ind1: indicators[0], Ind2: indicators[1]}
	for _, part := range parts[1:] {
		if len(part) == 0 {
			continue
		}
		code, size := utf8.DecodeRune(part)
		if code >= utf8.RuneSelf {
			p.warn("field %s has a subfield whose code is not ASCII", tag)
		}
		f.Subfields = append(f.Subfields, Subfield{codeOf(string(code)), p.text(tag, part[size:])})
	}
	return f
}

func (p *binaryParser) text(tag string, b []byte) string {
	if p.utf8 {
		return p.utf8Text(tag, b)
	}
	return p.marc8Text(tag, b)
}
