package marc

import (
	"bytes"
	"errors"
	"io"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/polyshelf/polyshelf/ingest/decode"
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

var (
	// binaryStart matches a leader and the first directory entry.
	binaryStart = regexp.MustCompile(`^\d{5}[ -~]{7}\d{5}(?s:.{7})\w{3}\d{9}`)
	// nextLeader is stricter, since it is sought among a record's own digits.
	nextLeader = regexp.MustCompile(`\d{5}[a-z]{3}[ -~]{2}22\d{5}[ -~]{3}45[0 e][0 ]\d{12}`)
)

// IsBinary reports whether a file that opens with head is in ISO 2709.
func IsBinary(head []byte) bool { return binaryStart.Match(bytes.TrimLeft(head, padding)) }

// ReadBinary yields the records of an ISO 2709 file, in UTF-8 or MARC-8. It
// trusts the separators over the stated lengths and the bytes over the stated
// encoding, since both statements are often wrong. A bad record fails alone.
func ReadBinary(r io.Reader) iter.Seq2[model.Item, error] {
	return decode.Records(format, scan(r, splitRecords), binaryItem)
}

// splitRecords is a [bufio.SplitFunc]. A record that has lost its end, or was cut short
// before another was appended, must not swallow that other.
func splitRecords(data []byte, atEOF bool) (advance int, record []byte, err error) {
	record = bytes.TrimLeft(data, padding)
	skipped := len(data) - len(record)
	end := bytes.IndexByte(record, recordEnd)
	if end >= 0 {
		record = record[:end+1]
	}
	// The upper bound spares an endless record from being searched after every read.
	if leaderSize < len(record) && len(record) < 2*maxBinaryRecord && number(record[:5]) != len(record) {
		if next := nextLeader.FindIndex(record[leaderSize:]); next != nil {
			return skipped + leaderSize + next[0], record[:leaderSize+next[0]], nil
		}
	}
	if len(record) == 0 || end < 0 && !atEOF {
		return 0, nil, nil
	}
	return skipped + len(record), record, nil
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
	p.chooseEncoding(data[labelPosition], body)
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
