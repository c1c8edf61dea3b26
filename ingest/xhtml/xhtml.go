// Package xhtml reads the text of web pages and of an EPUB's chapters, with the
// printed page numbers that they mark.
package xhtml

import (
	"errors"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"

	"github.com/polyshelf/polyshelf/ingest/decode"
	"github.com/polyshelf/polyshelf/ingest/etext"
	"github.com/polyshelf/polyshelf/ingest/prose"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/pagination"
)

// Read reads a book that is one HTML file, with a record guessed from its head.
func Read(r io.Reader) (model.Item, error) {
	var book Book
	if err := book.Append(r, nil); err != nil {
		return model.Item{}, err
	}
	item, err := book.Item()
	if item.Record == nil && book.record.Title != "" {
		item.Record, item.Guessed = &book.record, true
	}
	return item, err
}

// Book is the text of one or more documents. Its zero value is empty.
type Book struct {
	text   prose.Builder
	record model.Record
}

// Append adds a document. Pages begin at its own page marks, and at the
// elements whose ids are keys of labels; the key "" stands for its start.
func (b *Book) Append(r io.Reader, labels map[string]string) error {
	z, err := tokenise(r)
	if err != nil {
		return err
	}
	if label, ok := labels[""]; ok {
		b.text.Turn(label)
	}
	b.text.Break(prose.Paragraph)
	d := document{Book: b, z: z, labels: labels}
	for b.text.Err() == nil && z.Next() != html.ErrorToken {
		d.read(z.Token())
	}
	return b.text.Err()
}

// Item ends the book. It has a record only if it is Project Gutenberg's.
func (b *Book) Item() (model.Item, error) {
	pages, err := b.text.Pages()
	if err != nil {
		return model.Item{}, err
	}
	item, ok := etext.Unwrap(pages)
	if !ok {
		item.Text = pagination.Marked(pages)
	}
	return item, nil
}

var declaredEncoding = regexp.MustCompile(`(?i)<(?:meta[^>]*charset|\?xml[^>]*encoding)\s*=\s*["']?([\w-]+)`)

func tokenise(r io.Reader) (*html.Tokenizer, error) {
	data, err := decode.All(r)
	if err != nil {
		return nil, err
	}
	if m := declaredEncoding.FindSubmatch(data[:min(len(data), 2048)]); m != nil && !utf8.Valid(data) {
		if encoding, name := charset.Lookup(string(m[1])); encoding != nil && !strings.HasPrefix(name, "utf-") {
			data, _ = encoding.NewDecoder().Bytes(data) // It replaces what it cannot read.
		}
	}
	text := decode.Text(data)
	if decode.IsBinary(text) {
		return nil, errors.New("it holds binary data, not HTML")
	}
	return html.NewTokenizer(strings.NewReader(text)), nil
}
