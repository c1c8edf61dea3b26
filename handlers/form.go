package handlers

import (
	"strings"

	"github.com/polyshelf/polyshelf/store"
)

// field returns a value of the posted form, trimmed and as valid text.
func (r *request) field(name string) string {
	return strings.TrimSpace(store.Storable(r.PostFormValue(name)))
}
