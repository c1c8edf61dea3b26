package library

import (
	"context"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
)

type lexiconCache struct{}

// Lexicon returns the lexicon of a snapshot's model, or nil if it has no model.
func (l *Library) Lexicon(context.Context, *collection.Snapshot) (*model.Lexicon, error) {
	return nil, nil
}
