package store

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"github.com/polyshelf/polyshelf/model"
)

// accountColumns are in the order of [model.Account]'s fields.
const accountColumns = `name, role, signed_in_at, (SELECT count(*) FROM logins WHERE account = name AND expires > now())`

// Accounts returns every account, by name.
func (s *Store) Accounts(ctx context.Context) ([]model.Account, error) {
	accounts, err := collect(ctx, s, pgx.RowToStructByPos[model.Account], `SELECT `+accountColumns+` FROM accounts ORDER BY name`)
	return accounts, failed("read the accounts", err)
}

// Account returns an account and the hash of its password.
func (s *Store) Account(ctx context.Context, name string) (a model.Account, passwordHash string, err error) {
	err = s.db.QueryRow(ctx, `SELECT `+accountColumns+`, password_hash FROM accounts WHERE name = $1`, name).
		Scan(&a.Name, &a.Role, &a.SignedIn, &a.Logins, &passwordHash)
	if errors.Is(err, pgx.ErrNoRows) {
		return a, "", noAccount(name)
	}
	return a, passwordHash, failed("read an account", err)
}

func noAccount(name string) error {
	return model.Errorf(model.ErrNotFound, "there is no account named %q", name)
}

// HasAdmin reports whether any account is an administrator's.
func (s *Store) HasAdmin(ctx context.Context) (has bool, err error) {
	err = s.db.QueryRow(ctx, `SELECT EXISTS (SELECT FROM accounts WHERE role = $1)`, model.RoleAdmin).Scan(&has)
	return has, failed("look for an administrator", err)
}

// EditAccounts runs fn in a transaction during which nobody else changes an account
// or signs in. It refuses a change that takes away the last administrator.
func (s *Store) EditAccounts(ctx context.Context, fn func(tx *Store) error) error {
	return s.Transact(ctx, func(tx *Store) error {
		if _, err := tx.db.Exec(ctx, `LOCK TABLE accounts IN EXCLUSIVE MODE`); err != nil {
			return failed("lock the accounts", err)
		}
		had, err := tx.HasAdmin(ctx)
		if err != nil {
			return err
		}
		if err := fn(tx); err != nil {
			return err
		}
		has, err := tx.HasAdmin(ctx)
		if err == nil && had && !has {
			return model.Errorf(model.ErrConflict, "the library must keep one administrator: make another first")
		}
		return err
	})
}

// AddAccount stores a new account.
func (s *Store) AddAccount(ctx context.Context, name string, role model.Role, passwordHash string) error {
	tag, err := s.db.Exec(ctx, `INSERT INTO accounts (name, role, password_hash) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`,
		name, role, passwordHash)
	if err == nil && tag.RowsAffected() == 0 {
		return model.Errorf(model.ErrConflict, "there is already an account named %q", name)
	}
	return failed("add an account", err)
}

// SetRole changes an account's role. Call it within [Store.EditAccounts].
func (s *Store) SetRole(ctx context.Context, name string, role model.Role) error {
	return s.changeAccount(ctx, `UPDATE accounts SET role = $2 WHERE name = $1`, name, role)
}

// SetPasswordHash changes an account's password.
func (s *Store) SetPasswordHash(ctx context.Context, name, passwordHash string) error {
	return s.changeAccount(ctx, `UPDATE accounts SET password_hash = $2 WHERE name = $1`, name, passwordHash)
}

// DeleteAccount removes an account and its logins. Call it within [Store.EditAccounts].
func (s *Store) DeleteAccount(ctx context.Context, name string) error {
	return s.changeAccount(ctx, `DELETE FROM accounts WHERE name = $1`, name)
}

func (s *Store) changeAccount(ctx context.Context, sql, name string, args ...any) error {
	tag, err := s.db.Exec(ctx, sql, append([]any{name}, args...)...)
	if err == nil && tag.RowsAffected() == 0 {
		return noAccount(name)
	}
	return failed("change an account", err)
}
