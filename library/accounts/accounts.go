// Package accounts keeps the accounts of a library's staff, and signs them in.
package accounts

import (
	"context"
	"crypto/rand"
	"slices"
	"strings"
	"unicode/utf8"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/singleflight"
	"golang.org/x/text/secure/precis"
	"golang.org/x/text/unicode/norm"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/store"
)

// maxName is the length of the longest name, in characters.
const maxName = 64

// names is [precis.UsernameCaseMapped] without its rule on the direction of text, which
// refuses a name such as "café_".
var names = precis.NewIdentifier(precis.FoldWidth, precis.LowerCase(), precis.Norm(norm.NFC))

// Registry is a library's accounts. It is safe for concurrent use, and all processes
// that share a database agree.
type Registry struct {
	store *store.Store

	// What [Registry.Check] needs to recognise a password that it has seen.
	secret   string
	checked  *lru.Cache[client, string]
	checking singleflight.Group
}

// New returns the accounts of a library.
func New(s *store.Store) *Registry {
	checked, _ := lru.New[client, string](clientsRemembered) // Only a size below 1 fails.
	return &Registry{store: s, secret: rand.Text(), checked: checked}
}

// canonical returns a name as it is stored: in lower case and one Unicode form. It is
// empty if no account could have the name.
func canonical(name string) string {
	name, err := names.String(strings.TrimSpace(name))
	// HTTP Basic ends a name at its first colon.
	if err != nil || strings.Contains(name, ":") || utf8.RuneCountInString(name) > maxName {
		return ""
	}
	return name
}

func checkRole(role model.Role) error {
	if !slices.Contains(model.Roles, role) {
		return model.Errorf(model.ErrInvalid, "the role must be reader, librarian or admin")
	}
	return nil
}

// Find returns the account with a name, however it is capitalised.
func (r *Registry) Find(ctx context.Context, name string) (model.Account, error) {
	if canonical(name) == "" {
		return model.Account{}, model.Errorf(model.ErrNotFound, "no account can have that name")
	}
	account, _, err := r.store.Account(ctx, canonical(name))
	return account, err
}

// Add makes an account.
func (r *Registry) Add(ctx context.Context, name string, role model.Role, password string) error {
	return r.add(ctx, name, role, password, func(*store.Store) error { return nil })
}

// add makes an account if allowed, which runs while the accounts are locked, agrees.
func (r *Registry) add(ctx context.Context, name string, role model.Role, password string, allowed func(tx *store.Store) error) error {
	if name = canonical(name); name == "" {
		return model.Errorf(model.ErrInvalid, "a name has 1 to %d characters, with no space or colon", maxName)
	}
	if err := checkRole(role); err != nil {
		return err
	}
	hash, err := hashNewPassword(ctx, name, password)
	if err != nil {
		return err
	}
	return r.store.EditAccounts(ctx, func(tx *store.Store) error {
		if err := allowed(tx); err != nil {
			return err
		}
		return tx.AddAccount(ctx, name, role, hash)
	})
}

// SetRole changes what an account may do, from its next request on.
func (r *Registry) SetRole(ctx context.Context, account model.Account, role model.Role) error {
	if err := checkRole(role); err != nil {
		return err
	}
	return r.store.EditAccounts(ctx, func(tx *store.Store) error { return tx.SetRole(ctx, account.Name, role) })
}

// SetPassword gives an account a new password, and signs it out everywhere.
func (r *Registry) SetPassword(ctx context.Context, account model.Account, password string) error {
	hash, err := hashNewPassword(ctx, account.Name, password)
	if err != nil {
		return err
	}
	return r.store.EditAccounts(ctx, func(tx *store.Store) error {
		if err := tx.SetPasswordHash(ctx, account.Name, hash); err != nil {
			return err
		}
		return tx.DeleteLogins(ctx, account.Name)
	})
}

// SignOutEverywhere ends all of an account's logins.
func (r *Registry) SignOutEverywhere(ctx context.Context, account model.Account) error {
	return r.store.DeleteLogins(ctx, account.Name)
}

// Remove deletes an account. Its edits stay in the log, under its name.
func (r *Registry) Remove(ctx context.Context, account model.Account) error {
	return r.store.EditAccounts(ctx, func(tx *store.Store) error { return tx.DeleteAccount(ctx, account.Name) })
}
