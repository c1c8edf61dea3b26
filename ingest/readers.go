package ingest

import (
	"errors"
	"io"
	"iter"

	"github.com/polyshelf/polyshelf/ingest/jsonl"
	"github.com/polyshelf/polyshelf/ingest/marc"
	"github.com/polyshelf/polyshelf/ingest/plain"
	"github.com/polyshelf/polyshelf/ingest/spreadsheet"
	"github.com/polyshelf/polyshelf/model"
)

var errOnlyDescribes = errors.New("it describes files that are read in their own right")

// readText reads one of the book's texts.
func (b *book) readText(f *file) (model.Item, error) {
	if f.format == plainText {
		return parse(f, plain.Read)
	}
	return model.Item{}, errors.ErrUnsupported
}

// recordReader returns the reader of a format that may hold many items.
func recordReader(f format) func(io.Reader) iter.Seq2[model.Item, error] {
	switch f {
	case jsonLines:
		return jsonl.Read
	case marcXML:
		return marc.ReadXML
	case spreadsheetRows:
		return spreadsheet.Read
	default:
		return func(io.Reader) iter.Seq2[model.Item, error] {
			return func(yield func(model.Item, error) bool) { yield(model.Item{}, errors.ErrUnsupported) }
		}
	}
}
