// Package archiveorg fetches books, with their pages and records, from the
// Internet Archive.
package archiveorg

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"net/url"
	"regexp"
	"strings"

	"github.com/polyshelf/polyshelf/ingest"
	"github.com/polyshelf/polyshelf/ingest/decode"
	"github.com/polyshelf/polyshelf/ingest/remote"
	"github.com/polyshelf/polyshelf/model"
)

const site = "https://archive.org"

var (
	identifierPattern = regexp.MustCompile(`^[A-Za-z0-9_][\w.-]{0,99}$`)
	errLoop           = model.Errorf(model.ErrInvalid, "the Archive's search keeps returning the same results, so the fetch was stopped")
)

// Request says which books to fetch.
type Request struct {
	// Subject is a query in the Archive's syntax, or a list of the identifiers or
	// addresses of books and collections. Words that name no item are a query.
	Subject string
	// Limit is the most books wanted, those already had included. Zero is no limit.
	Limit int
	// Have, if set, reports whether the book with a key is in the library and can
	// be passed over.
	Have func(key string) bool
	// BaseURL stands in for https://archive.org.
	BaseURL string
}

// Fetch yields each book as one item with both text and record. An item that is
// withdrawn, restricted or unreadable gives an [*ingest.FileError] with the
// reason. Any other error ends the fetch.
func Fetch(ctx context.Context, request Request) iter.Seq2[model.Item, error] {
	return func(yield func(model.Item, error) bool) {
		f := &fetch{Request: request, client: remote.NewClient(), yield: yield, seen: map[string]bool{}}
		f.BaseURL = strings.TrimSuffix(cmp.Or(f.BaseURL, site), "/")
		if err := f.run(ctx); err != nil && !errors.Is(err, errEnough) {
			yield(model.Item{}, fmt.Errorf("fetch from the Internet Archive: %w", err))
		}
	}
}

// errEnough ends a fetch that has reached its limit or lost its consumer.
var errEnough = errors.New("no more books are wanted")

type fetch struct {
	Request
	client *remote.Client
	yield  func(model.Item, error) bool
	seen   map[string]bool
	// count is of the books had, and failures of the latest requests that failed.
	count, failures int
}

func (f *fetch) run(ctx context.Context) error {
	named, err := f.named(ctx)
	if err != nil {
		return err
	}
	if named == nil {
		return f.search(ctx, f.Subject)
	}
	for _, id := range named {
		if err := f.take(ctx, id); err != nil {
			return err
		}
	}
	return nil
}

// named returns the identifiers that the subject lists, or nil if it is a query.
// Plain words look like identifiers too, so each must name a text or a collection.
func (f *fetch) named(ctx context.Context) ([]string, error) {
	var ids []string
	words := true
	for word := range strings.FieldsSeq(strings.ReplaceAll(f.Subject, ",", " ")) {
		if id := model.ParseIdentifier(word); id.Scheme == model.SchemeArchive {
			word, words = id.Value, false
		}
		if !identifierPattern.MatchString(word) {
			return nil, nil
		}
		ids = append(ids, word)
	}
	if !words {
		return ids, nil
	}
	for _, id := range ids {
		found, err := f.describe(ctx, id)
		if err != nil {
			return nil, err
		}
		kind := found.Metadata["mediatype"].First()
		if known := found.Dark || kind == "texts" || kind == "collection"; known && (len(ids) == 1 || strings.ContainsAny(id, "0123456789_")) {
			return ids, nil
		}
	}
	return nil, nil
}

// search takes the texts that match a query, page by page.
func (f *fetch) search(ctx context.Context, query string) error {
	arguments := url.Values{"q": {"(" + query + ") AND mediatype:texts"}, "fields": {"identifier"}}
	listed := map[string]bool{}
	for {
		var page struct {
			Items  []struct{ Identifier string }
			Cursor string
			Error  string
		}
		if err := f.getJSON(ctx, "/services/search/v1/scrape?"+arguments.Encode(), &page); err != nil {
			return err
		}
		if page.Error != "" {
			return model.Errorf(model.ErrInvalid, "the query was refused: %s", page.Error)
		}
		before := len(listed)
		for _, item := range page.Items {
			listed[item.Identifier] = true
			if err := f.take(ctx, item.Identifier); err != nil {
				return err
			}
		}
		switch {
		case len(listed) == 0:
			return model.Errorf(model.ErrNotFound, "no text matches %s", query)
		case page.Cursor == "" || len(page.Items) == 0:
			return nil
		case len(listed) == before:
			return errLoop
		}
		arguments.Set("cursor", page.Cursor)
	}
}

// take yields an item's books, or a collection's.
func (f *fetch) take(ctx context.Context, id string) error {
	if f.seen[id] {
		return nil
	}
	f.seen[id] = true
	if !identifierPattern.MatchString(id) {
		return f.skip(id, errors.New("that is not an identifier"))
	}
	if f.has(decode.Key(id)) {
		return f.counted()
	}
	item, err := f.describe(ctx, id)
	if err != nil {
		return err
	}
	if item.Metadata["mediatype"].First() == "collection" {
		return f.search(ctx, "collection:"+id)
	}
	books, err := f.books(ctx, item)
	if err != nil {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		return f.skip(id, err)
	}
	for _, book := range books {
		if !f.yield(book, nil) {
			return errEnough
		}
	}
	return f.counted()
}

func (f *fetch) has(key string) bool { return f.Have != nil && f.Have(key) }

func (f *fetch) counted() error {
	if f.count++; f.count == f.Limit {
		return errEnough
	}
	return nil
}

func (f *fetch) skip(id string, reason error) error {
	if !f.yield(model.Item{}, &ingest.FileError{Source: details(id), Err: reason}) {
		return errEnough
	}
	return nil
}

// details is the address of an item's own page.
func details(id string) string { return site + "/details/" + url.PathEscape(id) }

func (f *fetch) getJSON(ctx context.Context, path string, v any) error {
	body, err := f.client.Get(ctx, f.BaseURL+path)
	if err != nil || string(bytes.TrimSpace(body)) == "[]" { // One way of saying "no such item".
		return err
	}
	if json.Unmarshal(body, v) != nil {
		return fmt.Errorf("%s does not answer as the Internet Archive does", f.BaseURL)
	}
	return nil
}
