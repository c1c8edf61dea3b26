package sitetest

import (
	"errors"
	"net/http"
	"net/url"
	"testing"

	"github.com/polyshelf/polyshelf/library/accounts"
	"github.com/polyshelf/polyshelf/model"
)

// Password is that of every account that [Site.Account] makes.
const Password = "lantern quince harbour"

// Account makes an account that is named after its role, unless there is one, and
// returns the name.
func (s *Site) Account(t testing.TB, role model.Role) string {
	t.Helper()
	err := accounts.New(s.Library.Store).Add(t.Context(), string(role), role, Password)
	if err != nil && !errors.Is(err, model.ErrConflict) {
		t.Fatal(err)
	}
	return string(role)
}

// SignedIn returns a visitor who has signed in to the [Site.Account] of a role.
func (s *Site) SignedIn(t testing.TB, role model.Role) *Client {
	t.Helper()
	c := s.Reader(t)
	page := c.Post("/login", url.Values{"name": {s.Account(t, role)}, "password": {Password}, "next": {"/account"}})
	if page.Status != http.StatusOK {
		t.Fatalf("sign in as %s: status %d: %s", role, page.Status, page.Words("main"))
	}
	return c
}

// Librarian returns a visitor who may use the workbench.
func (s *Site) Librarian(t testing.TB) *Client { return s.SignedIn(t, model.RoleLibrarian) }

// Admin returns a visitor who may use every page.
func (s *Site) Admin(t testing.TB) *Client { return s.SignedIn(t, model.RoleAdmin) }
