// Package decode holds what every reader of a format needs: bytes as text, a
// safe XML decoder, language tags and keys.
package decode

import (
	"bytes"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/polyshelf/polyshelf/model"
)

// Text reads b as its byte-order mark says, or else as UTF-8 if it is valid,
// or else as Windows-1252.
func Text(b []byte) string {
	var fallback transform.Transformer = transform.Nop
	if !utf8.Valid(b) {
		fallback = charmap.Windows1252.NewDecoder()
	}
	// These decoders replace what they cannot read, and never fail.
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(fallback), b)
	return strings.ToValidUTF8(string(decoded), "\uFFFD")
}

// MaxText is the size in bytes of the largest text, and of the largest file
// that is read whole.
const MaxText = 64 << 20

// ErrTooLong refuses what exceeds [MaxText].
var ErrTooLong = model.Errorf(model.ErrTooLarge, "it is larger than the limit of %d MB for one text", MaxText>>20)

// All reads r to its end, or fails with [ErrTooLong].
func All(r io.Reader) ([]byte, error) {
	var all bytes.Buffer
	if _, err := all.ReadFrom(io.LimitReader(r, MaxText+1)); err != nil {
		return nil, err
	}
	if all.Len() > MaxText {
		return nil, ErrTooLong
	}
	return all.Bytes(), nil
}

// IsBinary reports whether text has more control characters than damage to a
// text would explain.
func IsBinary(text string) bool {
	controls := 0
	for i := range len(text) {
		if b := text[i]; b < ' ' && (b < '\t' || b > '\r') {
			controls++
		}
	}
	return controls > 1+len(text)/50
}
