package accounts

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"strings"
	"time"

	"github.com/polyshelf/polyshelf/store"
)

// How many wrong passwords are allowed in one guessPeriod.
const (
	guessPeriod = 15 * time.Minute
	// fewGuesses is for one name from one address, or from one browser with a pass.
	fewGuesses = 10
	// manyGuesses is for one name from all addresses, and all names from one address.
	manyGuesses = 100
)

// ThrottledError refuses to try a password, because too many have been wrong.
type ThrottledError struct {
	// Wait is the time until another may be tried.
	Wait time.Duration
}

func (e *ThrottledError) Error() string { return "too many wrong passwords" }

// bucket counts the guesses of one kind.
type bucket struct {
	key   string
	limit int
}

// bucketsOf returns the buckets that an attempt falls into, always in one order of
// kinds so that their locks cannot cross. A browser with a pass has a bucket to itself:
// no stranger can lock it out, even from the same address. Keys that hold the hash
// start afresh with a new password, which is how an administrator lifts a lock.
func bucketsOf(a Attempt, hash string) []bucket {
	if nonce, sealed, _ := strings.Cut(a.Pass, "."); hash != decoyHash && hmac.Equal([]byte(sealed), []byte(seal(hash, nonce))) {
		return []bucket{{"pass " + nonce, fewGuesses}}
	}
	account := canonical(a.Name) + " " + hash
	return []bucket{
		{"account " + account, manyGuesses},
		{"address " + a.Address, manyGuesses},
		{"both " + account + " " + a.Address, fewGuesses},
	}
}

// newPass returns a pass that holds until the password changes.
func newPass(hash string) string {
	nonce := rand.Text()
	return nonce + "." + seal(hash, nonce)
}

// countGuess adds a guess to all of the buckets, or to none if one is full. So refused
// guesses neither prolong a wait nor spill over to other people.
func (r *Registry) countGuess(ctx context.Context, buckets []bucket) error {
	if err := r.store.PruneGuesses(ctx); err != nil {
		return err
	}
	return r.store.Transact(ctx, func(tx *store.Store) error {
		for _, b := range buckets {
			count, left, err := tx.CountGuess(ctx, digest(b.key), guessPeriod)
			if err != nil {
				return err
			}
			if count > b.limit {
				return &ThrottledError{Wait: left}
			}
		}
		return nil
	})
}

func (r *Registry) uncountGuess(ctx context.Context, buckets []bucket) error {
	for _, b := range buckets {
		if err := r.store.UncountGuess(ctx, digest(b.key)); err != nil {
			return err
		}
	}
	return nil
}
