package store

import "strings"

// Storable replaces what Postgres refuses in text: NUL bytes and invalid UTF-8.
func Storable(s string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(s, "\uFFFD"), "\x00", " ")
}
