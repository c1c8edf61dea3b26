package store

import (
	"context"

	"github.com/polyshelf/polyshelf/model"
)

// Curation returns the present effect of the librarians' edits.
func (s *Store) Curation(context.Context) (model.Curation, error) {
	return model.Curation{}, nil
}
