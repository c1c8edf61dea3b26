package accounts

import (
	"context"
	"crypto/rand"
	"time"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/store"
)

// setupLife is how long a set-up token lasts, in case it lies in a log.
const setupLife = 24 * time.Hour

// SetupToken returns a new secret with which the first administrator can be made. It
// is empty if the library has one.
func (r *Registry) SetupToken(ctx context.Context) (string, error) {
	if has, err := r.store.HasAdmin(ctx); err != nil || has {
		return "", err
	}
	token := rand.Text()
	return token, r.store.AddSetupLink(ctx, digest(token), setupLife)
}

// CheckSetupToken fails with [model.ErrNotFound] unless a token can still be used.
func (r *Registry) CheckSetupToken(ctx context.Context, token string) error {
	return checkSetupToken(ctx, r.store, token)
}

func checkSetupToken(ctx context.Context, s *store.Store, token string) error {
	works, err := s.SetupLinkWorks(ctx, digest(token))
	if err == nil && !works {
		return model.Errorf(model.ErrNotFound,
			"This set-up link has been used, has expired or is incomplete. While the library has no administrator, each start of polyshelf serve prints a new one.")
	}
	return err
}

// SetUp makes the first administrator, after which no set-up token works.
func (r *Registry) SetUp(ctx context.Context, token, name, password string) error {
	if err := r.CheckSetupToken(ctx, token); err != nil { // Before the work of hashing.
		return err
	}
	return r.add(ctx, name, model.RoleAdmin, password, func(tx *store.Store) error { return checkSetupToken(ctx, tx, token) })
}
