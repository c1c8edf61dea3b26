package store

import (
	"context"

	"github.com/polyshelf/polyshelf/model/blob"
	"github.com/polyshelf/polyshelf/model/suggestion"
)

// SuggestionsStamp returns the stamp of the stored suggestions, or "" if there are none.
func (s *Store) SuggestionsStamp(ctx context.Context) (string, error) {
	var stamp string
	err := s.db.QueryRow(ctx, `SELECT stamp FROM suggestions`).Scan(&stamp)
	return stamp, failed("read the suggestions' stamp", err)
}

// Suggestions returns the stored suggestions, which are empty until some are made.
func (s *Store) Suggestions(ctx context.Context) (*suggestion.Set, error) {
	set, err := readBlob[suggestion.Set](ctx, s, "read suggestions", `SELECT data FROM suggestions`)
	return &set, err
}

// ReplaceSuggestions stores suggestions, if those stored still have the earlier stamp.
func (s *Store) ReplaceSuggestions(ctx context.Context, earlier string, set *suggestion.Set) error {
	data, err := blob.Encode(set)
	if err == nil {
		_, err = s.db.Exec(ctx, `UPDATE suggestions SET stamp = $1, data = $2 WHERE stamp = $3`, set.Stamp, data, earlier)
	}
	return failed("store suggestions", err)
}
