// Package model holds the library's domain types. Its subpackages hold the
// mathematics. Nothing here does I/O.
package model
