// Package plain reads plain text: with form feeds, as the Internet Archive's OCR
// writes it, as Project Gutenberg publishes it, or with no pages at all.
package plain

import (
	"errors"
	"io"
	"strings"

	"github.com/polyshelf/polyshelf/ingest/decode"
	"github.com/polyshelf/polyshelf/ingest/etext"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/pagination"
)

// Read reads one book.
func Read(r io.Reader) (model.Item, error) {
	data, err := decode.All(r)
	if err != nil {
		return model.Item{}, err
	}
	text := decode.Text(data)
	if decode.IsBinary(text) {
		return model.Item{}, errors.New("it holds binary data, not text")
	}
	item, ok := etext.Unwrap([]model.Page{{Text: text}})
	if !ok {
		item.Text = pagination.Split(text)
	}
	if strings.ContainsRune(text, '\uFFFD') {
		item.Warnings = append(item.Warnings, "some characters could not be read and show as \uFFFD")
	}
	return item, nil
}
