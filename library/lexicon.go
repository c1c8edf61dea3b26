package library

import (
	"context"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
)

// Lexicon returns the lexicon of a snapshot's model, or nil if it has no model.
func (l *Library) Lexicon(ctx context.Context, s *collection.Snapshot) (*model.Lexicon, error) {
	if s.Model == nil {
		return nil, nil //nolint:nilnil // An untrained library has none, and that is no error.
	}
	if lexicon, ok := l.lexicons.Get(s.Model.ID); ok {
		return lexicon, nil // Readers do not wait while a previewed model's is read.
	}
	l.readingLexicon.Lock()
	defer l.readingLexicon.Unlock()
	if lexicon, ok := l.lexicons.Get(s.Model.ID); ok {
		return lexicon, nil
	}
	lexicon, err := l.Store.Lexicon(context.WithoutCancel(ctx), s.Model.ID)
	if err == nil {
		l.lexicons.Add(s.Model.ID, lexicon)
	}
	return lexicon, err
}
