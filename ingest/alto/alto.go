// Package alto reads OCR in any version of the ALTO format.
package alto

import (
	"encoding/xml"
	"io"
	"strings"
	"unicode"

	"github.com/polyshelf/polyshelf/ingest/decode"
	"github.com/polyshelf/polyshelf/ingest/prose"
	"github.com/polyshelf/polyshelf/model"
)

// Read returns the pages of one file, which most often has just one.
func Read(r io.Reader) ([]model.Page, error) {
	var text prose.Builder
	for element, err := range decode.Elements(decode.XML(r)) {
		if err != nil {
			return nil, err
		}
		if read(element, &text); text.Err() != nil {
			break
		}
	}
	return text.Pages()
}

func read(element xml.StartElement, text *prose.Builder) {
	switch element.Name.Local {
	case "Page":
		text.Turn(decode.Attr(element, "PRINTED_IMG_NR"))
	case "TextBlock":
		text.Break(prose.Paragraph)
	case "TextLine":
		text.Break(prose.Line)
	case "SP":
		text.Break(prose.Space)
	case "HYP":
		text.Join()
		text.Write("-")
	case "String":
		// Files without SP elements leave the spaces to their reader, and some make
		// a word of each stop and hyphen.
		word := decode.Attr(element, "CONTENT")
		if strings.ContainsFunc(word, func(r rune) bool { return !strings.ContainsRune(".,;:!?)-¬⸗", r) && !unicode.IsSpace(r) }) {
			text.Break(prose.Space)
		}
		text.Write(word)
	}
}
