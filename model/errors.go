package model

import (
	"errors"
	"fmt"
)

// The kinds of error whose messages are fit for users to read. Any other error
// is for operators.
var (
	ErrNotFound = errors.New("not found")
	ErrInvalid  = errors.New("invalid")
	ErrConflict = errors.New("conflict")
	ErrTooLarge = errors.New("too large")
)

// UserError is a message for a user, with the kind that decides its status.
type UserError struct {
	Kind    error
	Message string
}

func (e *UserError) Error() string { return e.Message }
func (e *UserError) Unwrap() error { return e.Kind }

// Errorf returns a [UserError] of the given kind.
func Errorf(kind error, format string, args ...any) error {
	return &UserError{Kind: kind, Message: fmt.Sprintf(format, args...)}
}
