package scan

import (
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"strconv"

	"github.com/polyshelf/polyshelf/ingest/decode"
	"github.com/polyshelf/polyshelf/ingest/prose"
	"github.com/polyshelf/polyshelf/model/pagination"
)

var (
	// derivePath is where the Archive's machines kept an item as they made its files.
	derivePath = regexp.MustCompile(`/derive/([\w.-]+)/`)
	leafFile   = regexp.MustCompile(`_(\d{1,6})\.djvu$`)
)

// ReadDjVu reads a "_djvu.xml" file.
func ReadDjVu(r io.Reader) (*Book, error) {
	var book Book
	var text prose.Builder
	d := decode.XML(r)
	for text.Err() == nil {
		token, err := d.Token()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		switch token := token.(type) {
		case xml.CharData:
			text.Write(string(token))
		case xml.StartElement:
			book.readDjVuElement(token, &text)
		}
	}
	var err error
	if book.Pages, err = text.Pages(); len(book.leaves) != len(book.Pages) {
		book.leaves = nil
	}
	return &book, err
}

func (b *Book) readDjVuElement(element xml.StartElement, text *prose.Builder) {
	switch element.Name.Local {
	case "OBJECT":
		text.Turn("")
		if m := derivePath.FindStringSubmatch(decode.Attr(element, "data")); m != nil {
			b.Identifier = m[1]
		}
	case "PARAM":
		if m := leafFile.FindStringSubmatch(decode.Attr(element, "value")); m != nil && len(b.leaves) < pagination.MaxPages {
			number, _ := strconv.Atoi(m[1]) // The pattern admits digits only.
			b.leaves = append(b.leaves, number)
		}
	case "PARAGRAPH":
		text.Break(prose.Paragraph)
	case "LINE":
		text.Break(prose.Line)
	case "WORD":
		text.Break(prose.Space)
	}
}
