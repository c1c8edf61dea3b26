package sitetest

import "testing"

// Librarian returns a visitor who may use the workbench.
func (s *Site) Librarian(t testing.TB) *Client { return s.Reader(t) }

// Admin returns a visitor who may use every page.
func (s *Site) Admin(t testing.TB) *Client { return s.Reader(t) }
