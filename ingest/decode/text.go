// Package decode holds what every reader of a format needs: bytes as text, a
// safe XML decoder, language tags and keys.
package decode

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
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
