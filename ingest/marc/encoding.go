package marc

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// A leader labels the record's encoding, and any label but this one means MARC-8.
const labelPosition, unicodeLabel = 9, 'a'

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
	if !utf8.Valid(restored) && restored[labelPosition] == unicodeLabel {
		return data
	}
	p.warn("the record had been converted to UTF-8 as if it were Latin-1, and was restored")
	return restored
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
	if label == unicodeLabel {
		p.utf8 = sound >= unsound && (sound > 0 || !escapes)
	} else {
		p.utf8 = sound > unsound && !escapes
	}
	switch {
	case label == unicodeLabel && !p.utf8:
		p.warn("the record is labelled UTF-8 but was read as MARC-8")
	case label != unicodeLabel && p.utf8:
		p.warn("the record is labelled MARC-8 but was read as UTF-8")
	}
}

func (p *binaryParser) text(tag string, b []byte) string {
	if p.utf8 {
		return p.utf8Text(tag, b)
	}
	return p.marc8Text(tag, b)
}
