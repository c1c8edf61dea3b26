// Package xhtml reads the text of web pages and of an EPUB's chapters, with the
// printed page numbers that they mark.
package xhtml

import (
	"cmp"
	"errors"
	"io"
	"strings"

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
	label  string // Of the current page.
}

// Append adds a document. Pages begin at its own page marks, and at the
// elements whose ids are keys of labels; the key "" stands for its start.
func (b *Book) Append(r io.Reader, labels map[string]string) error {
	data, err := decode.All(r)
	if err != nil {
		return err
	}
	page := decode.HTML(data)
	if decode.IsBinary(page) {
		return errors.New("it holds binary data, not HTML")
	}
	if label, ok := labels[""]; ok {
		b.turn(label)
	}
	b.text.Break(prose.Paragraph)
	d := document{Book: b, labels: labels}
	for token, err := range Tokens(strings.NewReader(page)) {
		if err := cmp.Or(err, b.text.Err()); err != nil {
			return err
		}
		d.read(token)
	}
	d.endMark(false)
	return b.text.Err()
}

// turn starts a page, unless it has just been started: a book may both list a page and mark it.
func (b *Book) turn(label string) {
	if label = pagination.Label(label); label == "" || label != b.label {
		b.text.Turn(label)
	}
	b.label = label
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
