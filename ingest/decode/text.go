// Package decode holds what every reader of a format needs: bytes as text, a
// safe XML decoder, language tags and keys.
package decode

import (
	"bufio"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text reads b as its byte-order mark says, or else as UTF-8 if it is valid,
// or else as Windows-1252.
func Text(b []byte) string { return textIn(b, charmap.Windows1252) }

// HTML is [Text] for a page, whose declared encoding takes the place of Windows-1252.
func HTML(b []byte) string { return textIn(b, declared(b, charmap.Windows1252)) }

func textIn(b []byte, legacy encoding.Encoding) string {
	if utf8.Valid(b) {
		legacy = encoding.Nop
	}
	// These decoders replace what they cannot read, and never fail.
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(legacy.NewDecoder()), b)
	return strings.ToValidUTF8(string(decoded), "\uFFFD")
}

// UTF8 decodes a stream as its byte-order mark or its markup says, if either does.
func UTF8(r io.Reader) io.Reader {
	buffered := bufio.NewReader(r)
	start, _ := buffered.Peek(declarationSize) // The next read meets any error again.
	return transform.NewReader(buffered, unicode.BOMOverride(declared(start, encoding.Nop).NewDecoder()))
}

// declarationSize is how soon a document must declare its encoding.
const declarationSize = 2 << 10

var declaration = regexp.MustCompile(`(?i)^\s*<(?:\?xml[^>]*encoding|(?s:.*?<)??meta\s[^>]*charset)\s*=\s*["']?([\w-]+)`)

// declared returns the encoding that XML or HTML declares, unless that is Unicode's:
// a declaration that can be read as ASCII is not in UTF-16, whatever it says.
func declared(document []byte, otherwise encoding.Encoding) encoding.Encoding {
	if m := declaration.FindSubmatch(document[:min(len(document), declarationSize)]); m != nil {
		if found, name := charset.Lookup(string(m[1])); found != nil && !strings.HasPrefix(name, "utf-") {
			return found
		}
	}
	return otherwise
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
