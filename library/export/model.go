// Package export writes what the library knows in forms that other programs read.
package export

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/suggestion"
)

const (
	topicWords   = 20
	relatedBooks = 40
)

var errUntrained = model.Errorf(model.ErrNotFound, "no model is published yet: run `polyshelf train` first")

type topicLine struct {
	ID     model.TopicID `json:"id,string"`
	Name   string        `json:"name"`
	Words  []string      `json:"words"`
	Hidden bool          `json:"hidden"`
}

type bookLine struct {
	Key         string       `json:"key"`
	Title       string       `json:"title"`
	Authors     []string     `json:"authors"`
	Headings    []string     `json:"headings"`
	Pages       int          `json:"pages"`
	Topics      []topicShare `json:"topics"`
	Related     []string     `json:"related"`
	Shelves     []shelfLine  `json:"shelves"`
	Suggestions []string     `json:"suggestions"`
}

type topicShare struct {
	ID    model.TopicID `json:"id,string"`
	Share float32       `json:"share"`
}

type shelfLine struct {
	Topic model.TopicID `json:"topic,string"`
	Books []string      `json:"books"`
}

// Model writes topics.jsonl and books.jsonl into dir, which it makes if need be.
// It replaces earlier files only when both new ones are complete.
func Model(dir string, s *collection.Snapshot, suggested *suggestion.Set) error {
	if s.Model == nil {
		return errUntrained
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return fmt.Errorf("export model: %w", err)
	}
	aside, err := os.MkdirTemp(dir, ".export-")
	if err != nil {
		return fmt.Errorf("export model: %w", err)
	}
	const topicsFile, booksFile = "topics.jsonl", "books.jsonl"
	books := slices.DeleteFunc(slices.Clone(s.Books), func(b *collection.Book) bool { return b.Digest == "" })
	err = errors.Join(
		writeLines(filepath.Join(aside, topicsFile), s.Topics, describeTopic),
		writeLines(filepath.Join(aside, booksFile), books, func(b *collection.Book) bookLine { return describeBook(s, b, suggested) }),
	)
	for _, name := range []string{topicsFile, booksFile} {
		if err == nil {
			err = os.Rename(filepath.Join(aside, name), filepath.Join(dir, name))
		}
	}
	if err := errors.Join(err, os.RemoveAll(aside)); err != nil {
		return fmt.Errorf("export model: %w", err)
	}
	return nil
}

func describeTopic(t *collection.Topic) topicLine {
	words := each(t.Words[:min(topicWords, len(t.Words))], func(w model.WordWeight) string { return w.Word })
	return topicLine{ID: t.ID, Name: t.Name, Words: words, Hidden: t.Hidden}
}

func describeBook(s *collection.Snapshot, b *collection.Book, suggested *suggestion.Set) bookLine {
	return bookLine{
		Key:      b.Key,
		Title:    b.Title,
		Authors:  append([]string{}, b.Authors...),
		Headings: each(b.Headings, model.Heading.String),
		Pages:    b.Pages,
		Topics:   each(b.Holdings, func(h collection.Holding) topicShare { return topicShare{h.Topic.ID, h.Share} }),
		Related:  each(s.Related(b, relatedBooks), func(n collection.Neighbour) string { return n.Book.Key }),
		Shelves: each(s.Shelves(b), func(shelf collection.Shelf) shelfLine {
			return shelfLine{shelf.Own.Topic.ID, each(shelf.Books, func(h *collection.Holding) string { return h.Book.Key })}
		}),
		Suggestions: each(suggested.For(s, b), func(r suggestion.Resolved) string { return r.Heading.String() }),
	}
}

// each converts every item. The result is never nil, so JSON shows it as a list.
func each[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// writeLines writes one line of JSON for each item.
func writeLines[T, Line any](path string, items []T, describe func(T) Line) (err error) {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	buffer := bufio.NewWriter(file)
	encoder := json.NewEncoder(buffer)
	encoder.SetEscapeHTML(false)
	for _, item := range items {
		if err := encoder.Encode(describe(item)); err != nil {
			return err
		}
	}
	return errors.Join(buffer.Flush(), file.Sync())
}
