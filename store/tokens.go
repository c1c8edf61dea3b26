package store

import (
	"context"
	"log/slog"

	"github.com/jackc/pgx/v5"

	"github.com/polyshelf/polyshelf/model/blob"
	"github.com/polyshelf/polyshelf/model/text"
)

// Tokens returns the texts with the given digests, in the same order. An element
// is nil if that text is missing or damaged, so that its book can fail alone.
func (s *Store) Tokens(ctx context.Context, digests []string) ([]*text.Tokens, error) {
	blobs, err := collect(ctx, s, pgx.RowTo[[]byte], `
		SELECT data FROM unnest($1::text[]) WITH ORDINALITY AS wanted (digest, position)
		LEFT JOIN tokens USING (digest)
		ORDER BY position`, digests)
	if err != nil {
		return nil, failed("read tokens", err)
	}
	tokens := make([]*text.Tokens, len(blobs))
	for i, data := range blobs {
		if data == nil {
			continue
		}
		if tokens[i], err = blob.Decode[*text.Tokens](data); err != nil {
			slog.WarnContext(ctx, "a stored text is damaged", "digest", digests[i], "error", err)
			tokens[i] = nil
		}
	}
	return tokens, nil
}

// PutTokens stores encoded [text.Tokens] by the digests of their texts.
func (s *Store) PutTokens(ctx context.Context, encoded map[string][]byte) error {
	var digests []string
	var blobs [][]byte
	for digest, data := range encoded {
		digests, blobs = append(digests, digest), append(blobs, data)
	}
	_, err := s.db.Exec(ctx, `
		INSERT INTO tokens (digest, data) SELECT * FROM unnest($1::text[], $2::bytea[])
		ON CONFLICT (digest) DO UPDATE SET data = excluded.data`, digests, blobs)
	return failed("store tokens", err)
}
