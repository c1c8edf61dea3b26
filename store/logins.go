package store

import (
	"context"
	"time"

	"github.com/polyshelf/polyshelf/model"
)

// AddLogin signs an account in, unless its password has changed since passwordHash
// was read: that gives [model.ErrNotFound]. It also clears away expired logins.
func (s *Store) AddLogin(ctx context.Context, digest []byte, name, passwordHash string, life time.Duration) error {
	err := s.db.QueryRow(ctx, `
		WITH signed AS (UPDATE accounts SET signed_in_at = now() WHERE name = $2 AND password_hash = $3 RETURNING name)
		INSERT INTO logins (digest, account, expires) SELECT $1, name, now() + $4 FROM signed RETURNING account`,
		digest, name, passwordHash, life).Scan(nil)
	if err == nil {
		_, err = s.db.Exec(ctx, `DELETE FROM logins WHERE expires <= now()`)
	}
	return failed("add a login", err)
}

// LoginHolder returns the name and role of whoever holds a login that has not expired.
func (s *Store) LoginHolder(ctx context.Context, digest []byte) (name string, role model.Role, err error) {
	err = s.db.QueryRow(ctx, `SELECT name, role FROM logins JOIN accounts ON name = account WHERE digest = $1 AND expires > now()`,
		digest).Scan(&name, &role)
	return name, role, failed("read a login", err)
}

// DeleteLogin ends one login, if it exists.
func (s *Store) DeleteLogin(ctx context.Context, digest []byte) error {
	_, err := s.db.Exec(ctx, `DELETE FROM logins WHERE digest = $1`, digest)
	return failed("end a login", err)
}

// DeleteLogins ends all of an account's logins.
func (s *Store) DeleteLogins(ctx context.Context, name string) error {
	_, err := s.db.Exec(ctx, `DELETE FROM logins WHERE account = $1`, name)
	return failed("end an account's logins", err)
}

// AddSetupLink stores a link that can make the first administrator.
func (s *Store) AddSetupLink(ctx context.Context, digest []byte, life time.Duration) error {
	_, err := s.db.Exec(ctx, `INSERT INTO setup_links (digest, expires) VALUES ($1, now() + $2)`, digest, life)
	return failed("add a set-up link", err)
}

// SetupLinkWorks reports whether a link is known, fresh and still needed.
func (s *Store) SetupLinkWorks(ctx context.Context, digest []byte) (works bool, err error) {
	err = s.db.QueryRow(ctx, `
		SELECT EXISTS (SELECT FROM setup_links WHERE digest = $1 AND expires > now())
		AND NOT EXISTS (SELECT FROM accounts WHERE role = $2)`, digest, model.RoleAdmin).Scan(&works)
	return works, failed("read a set-up link", err)
}
