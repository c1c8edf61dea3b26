package store

import (
	"context"
	"time"
)

// CountGuess adds one to a bucket of guesses at a password. It returns the new count
// and the time until the bucket empties, which is period after its first guess.
func (s *Store) CountGuess(ctx context.Context, bucket []byte, period time.Duration) (count int, left time.Duration, err error) {
	err = s.db.QueryRow(ctx, `
		INSERT INTO guesses AS g (bucket, count, expires) VALUES ($1, 1, now() + $2)
		ON CONFLICT (bucket) DO UPDATE SET
			count = CASE WHEN g.expires > now() THEN g.count + 1 ELSE 1 END,
			expires = CASE WHEN g.expires > now() THEN g.expires ELSE excluded.expires END
		RETURNING count, expires - now()`, bucket, period).Scan(&count, &left)
	return count, left, failed("count a guess", err)
}

// UncountGuess takes back one [Store.CountGuess].
func (s *Store) UncountGuess(ctx context.Context, bucket []byte) error {
	_, err := s.db.Exec(ctx, `UPDATE guesses SET count = count - 1 WHERE bucket = $1 AND count > 0`, bucket)
	return failed("take back a guess", err)
}

// PruneGuesses removes the buckets that have emptied.
func (s *Store) PruneGuesses(ctx context.Context) error {
	_, err := s.db.Exec(ctx, `
		DELETE FROM guesses WHERE bucket IN (SELECT bucket FROM guesses WHERE expires <= now() FOR UPDATE SKIP LOCKED)`)
	return failed("prune the guesses", err)
}
