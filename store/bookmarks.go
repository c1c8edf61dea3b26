package store

import (
	"context"
)

// Bookmark returns how far the fetch with a name has got, or "" if it has not begun.
func (s *Store) Bookmark(ctx context.Context, name string) (string, error) {
	var value string
	err := s.db.QueryRow(ctx, `SELECT coalesce((SELECT value FROM bookmarks WHERE name = $1), '')`, name).Scan(&value)
	return value, failed("read a bookmark", err)
}

// PutBookmark records how far the fetch with a name has got.
func (s *Store) PutBookmark(ctx context.Context, name, value string) error {
	_, err := s.db.Exec(ctx, `INSERT INTO bookmarks (name, value) VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET value = $2`, name, value)
	return failed("store a bookmark", err)
}
