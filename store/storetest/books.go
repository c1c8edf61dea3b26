package storetest

import (
	"testing"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/blob"
	"github.com/polyshelf/polyshelf/model/text"
	"github.com/polyshelf/polyshelf/store"
)

// PutBook stores a book with the given pages, or replaces the one with its key.
func PutBook(tb testing.TB, s *store.Store, key string, record model.Record, pages ...string) model.Book {
	tb.Helper()
	ctx := tb.Context()
	content := &model.Text{Pagination: model.PagesPrinted}
	for _, page := range pages {
		content.Pages = append(content.Pages, model.Page{Text: page})
	}
	tokens := text.Tokenise(content)
	encoded, err := blob.Encode(tokens)
	check(tb, err)

	check(tb, s.EditCatalogue(ctx, func(tx *store.Store) error {
		entry, err := tx.Entry(ctx, key)
		if err != nil {
			last, _, err := tx.LastIDs(ctx)
			check(tb, err)
			entry = &store.Entry{Book: model.Book{ID: last + 1, Key: key}}
		}
		entry.Imported, entry.Digest, entry.Pagination = record, content.Digest(), content.Pagination
		entry.Pages, entry.Words = len(pages), tokens.Len()
		check(tb, tx.PutEntries(ctx, []*store.Entry{entry}))
		check(tb, tx.PutTokens(ctx, map[string][]byte{entry.Digest: encoded}))
		return tx.PutPages(ctx, map[model.BookID][]model.Page{entry.ID: content.Pages})
	}))
	entry, err := s.Entry(ctx, key)
	check(tb, err)
	return entry.Book
}
