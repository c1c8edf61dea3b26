package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/polyshelf/polyshelf/cmd/bench/synthetic"
	"github.com/polyshelf/polyshelf/ingest"
	"github.com/polyshelf/polyshelf/model"
)

// readCorpus reads the texts under a path, with the records that have their keys.
func readCorpus(ctx context.Context, path string) ([]synthetic.Book, error) {
	var books []synthetic.Book
	positions := make(map[string]int)
	for item, err := range ingest.Walk(ctx, []string{path}) {
		if err != nil {
			return nil, err
		}
		_, known := positions[item.Key]
		if !known {
			positions[item.Key], books = len(books), append(books, synthetic.Book{Key: item.Key})
		}
		book := &books[positions[item.Key]]
		if item.Record != nil && (!item.Guessed || !known) {
			book.Record = *item.Record
		}
		if item.Text != nil {
			book.Pages = make([]string, len(item.Text.Pages))
			for i, page := range item.Text.Pages {
				book.Pages[i] = page.Body()
			}
		}
	}
	if books = slices.DeleteFunc(books, func(b synthetic.Book) bool { return len(b.Pages) == 0 }); len(books) == 0 {
		return nil, fmt.Errorf("%s holds no texts", path)
	}
	return books, nil
}

func headingsOf(r model.Record) []string {
	headings := make([]string, len(r.Headings))
	for i, h := range r.Headings {
		headings[i] = h.String()
	}
	return headings
}
