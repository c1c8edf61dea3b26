package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/polyshelf/polyshelf/model"
)

const pageColumns = `text, label, scan_url, head, foot`

// PageRef names a page of a book. Pages count from 1.
type PageRef struct {
	Book   model.BookID
	Number int
}

// Pages returns those of a book's pages from first to last that exist. Pages
// count from 1.
func (s *Store) Pages(ctx context.Context, id model.BookID, first, last int) ([]model.Page, error) {
	pages, err := collect(ctx, s, pgx.RowToStructByPos[model.Page], `
		SELECT `+pageColumns+` FROM pages
		WHERE book_id = $1 AND number BETWEEN $2::bigint AND $3::bigint ORDER BY number`, id, first, last)
	return pages, failed("read pages", err)
}

// PagesAt returns scattered pages in one query, in the order asked for. One that
// does not exist is left empty.
func (s *Store) PagesAt(ctx context.Context, refs []PageRef) ([]model.Page, error) {
	books, numbers := make([]model.BookID, len(refs)), make([]int, len(refs))
	for i, ref := range refs {
		books[i], numbers[i] = ref.Book, ref.Number
	}
	pages, err := collect(ctx, s, pgx.RowToStructByPos[model.Page], `
		SELECT coalesce(text, ''), coalesce(label, ''), coalesce(scan_url, ''), coalesce(head, 0), coalesce(foot, 0)
		FROM unnest($1::bigint[], $2::bigint[]) WITH ORDINALITY AS wanted (book_id, number, position)
		LEFT JOIN pages USING (book_id, number)
		ORDER BY position`, books, numbers)
	return pages, failed("read pages", err)
}

// PutPages replaces all the pages of some books.
func (s *Store) PutPages(ctx context.Context, books map[model.BookID][]model.Page) error {
	var ids []model.BookID
	var rows [][]any
	for id, pages := range books {
		ids = append(ids, id)
		for i, p := range pages {
			rows = append(rows, []any{id, i + 1, p.Text, p.Label, p.ScanURL, p.Head, p.Foot})
		}
	}
	return replaceRows(ctx, s, "pages", ids, rows, "book_id", "number", "text", "label", "scan_url", "head", "foot")
}
