package library

import (
	"context"
	"sync"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
)

// lexiconCache keeps the lexicons of the two models last asked for: the published
// one, and one that is being previewed or has just been replaced.
type lexiconCache struct {
	sync.Mutex
	recent [2]struct {
		id      model.ModelID
		lexicon *model.Lexicon
	}
}

// Lexicon returns the lexicon of a snapshot's model, or nil if it has no model.
func (l *Library) Lexicon(ctx context.Context, s *collection.Snapshot) (*model.Lexicon, error) {
	if s.Model == nil {
		return nil, nil //nolint:nilnil // An untrained library has none, and that is no error.
	}
	l.lexicons.Lock()
	defer l.lexicons.Unlock()
	recent := &l.lexicons.recent
	if recent[0].id == s.Model.ID {
		return recent[0].lexicon, nil
	}
	if recent[1].id != s.Model.ID {
		lexicon, err := l.Store.Lexicon(context.WithoutCancel(ctx), s.Model.ID)
		if err != nil {
			return nil, err
		}
		recent[1].id, recent[1].lexicon = s.Model.ID, lexicon
	}
	recent[0], recent[1] = recent[1], recent[0]
	return recent[0].lexicon, nil
}
