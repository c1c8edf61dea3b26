package decode

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/polyshelf/polyshelf/model"
)

// subfieldMark matches the MARC codes that Project Gutenberg leaves in titles.
var subfieldMark = regexp.MustCompile(`\s\$[bcnp]\s`)

// Title puts a title on one line. A further line is a subtitle and follows a
// colon, unless it carries on the sentence.
func Title(s string) string {
	var title strings.Builder
	for line := range strings.Lines(subfieldMark.ReplaceAllString(s, "\n")) {
		if line = model.Tidy(line); line == "" {
			continue
		}
		if title.Len() > 0 {
			last, _ := utf8.DecodeLastRuneInString(title.String())
			next, _ := utf8.DecodeRuneInString(line)
			if !strings.ContainsRune(":;,.!?/—", last) && !unicode.IsLower(next) && next != '(' {
				title.WriteByte(':')
			}
			title.WriteByte(' ')
		}
		title.WriteString(line)
	}
	return title.String()
}
