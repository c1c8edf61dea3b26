package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/polyshelf/polyshelf/model"
)

// LogAmendment notes that someone has just changed a book.
func (s *Store) LogAmendment(ctx context.Context, book model.BookID, by string, changes []string) error {
	_, err := s.db.Exec(ctx, `INSERT INTO amendments (book_id, made_by, changes) VALUES ($1, $2, $3)`, book, by, changes)
	return failed("log an amendment", err)
}

// Amendments returns what staff have done to a book, the latest first.
func (s *Store) Amendments(ctx context.Context, book model.BookID) ([]model.Amendment, error) {
	amendments, err := collect(ctx, s, pgx.RowToStructByPos[model.Amendment],
		`SELECT made_by, made_at, changes FROM amendments WHERE book_id = $1 ORDER BY id DESC`, book)
	return amendments, failed("read amendments", err)
}
