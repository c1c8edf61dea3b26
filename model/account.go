package model

import (
	"slices"
	"time"
)

// Role says what an account may do.
type Role string

// The roles.
const (
	RoleReader    Role = "reader"    // May read a private library.
	RoleLibrarian Role = "librarian" // May also use the workbench.
	RoleAdmin     Role = "admin"     // May also import, train and manage accounts.
)

// Roles lists the roles from the weakest up.
var Roles = []Role{RoleReader, RoleLibrarian, RoleAdmin}

// Covers reports whether r may do all that other may.
func (r Role) Covers(other Role) bool { return slices.Index(Roles, r) >= slices.Index(Roles, other) }

// Account is someone who can sign in.
type Account struct {
	Name string
	Role Role
	// SignedIn is when they last did so in a browser, or nil.
	SignedIn *time.Time
	// Logins counts the browsers in which they are signed in.
	Logins int
}
