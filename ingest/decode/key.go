package decode

import (
	"fmt"
	"hash/crc32"
	"regexp"
	"strings"
	"unicode"

	"github.com/polyshelf/polyshelf/model/text"
)

const maxKeyLength = 120

// unsafeInKey takes in the hyphens around an unsafe character, as in "a - b".
var unsafeInKey = regexp.MustCompile(`-*[^A-Za-z0-9._-][^A-Za-z0-9._]*`)

// Key makes an identifier or a file's stem safe for a URL. It keeps ASCII
// letters in their case, digits, and ".", "_" and "-"; it drops accents and
// turns the rest into hyphens. If that loses letters, a checksum stands in for
// them. Only a blank name has an empty key.
func Key(name string) string {
	name = text.Normalise(strings.TrimSpace(name))
	if name == "" {
		return ""
	}
	var spelt strings.Builder
	lost := false
	for _, r := range name {
		if r <= unicode.MaxASCII {
			spelt.WriteRune(r)
			continue
		}
		plain := text.Plain(string(r))
		if unicode.IsUpper(r) {
			plain = strings.ToUpper(plain)
		}
		lost = lost || unicode.IsLetter(r) && unsafeInKey.MatchString(plain)
		spelt.WriteString(plain)
	}
	key := unsafeInKey.ReplaceAllString(spelt.String(), "-")
	if key != name {
		key = strings.Trim(key, "-")
	}
	if lost || len(key) > maxKeyLength || strings.Trim(key, ".") == "" {
		key = strings.TrimLeft(key[:min(len(key), maxKeyLength-9)], ".")
		return strings.TrimPrefix(fmt.Sprintf("%s-%08x", key, crc32.ChecksumIEEE([]byte(name))), "-")
	}
	return key
}
