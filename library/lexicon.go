package library

import (
	"context"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
)

// lexiconCache keeps the lexicons of the two models last asked for: the published
// one, and one that is being previewed or has just been replaced.
type lexiconCache struct {
	// reading lets one caller at a time read a lexicon, which is large.
	reading sync.Mutex
	recent  *lru.Cache[model.ModelID, *model.Lexicon]
}

func newLexiconCache() *lexiconCache {
	recent, _ := lru.New[model.ModelID, *model.Lexicon](2) // It fails only for a size below one.
	return &lexiconCache{recent: recent}
}

// Lexicon returns the lexicon of a snapshot's model, or nil if it has no model.
func (l *Library) Lexicon(ctx context.Context, s *collection.Snapshot) (*model.Lexicon, error) {
	if s.Model == nil {
		return nil, nil //nolint:nilnil // An untrained library has none, and that is no error.
	}
	l.lexicons.reading.Lock()
	defer l.lexicons.reading.Unlock()
	if lexicon, ok := l.lexicons.recent.Get(s.Model.ID); ok {
		return lexicon, nil
	}
	lexicon, err := l.Store.Lexicon(context.WithoutCancel(ctx), s.Model.ID)
	if err == nil {
		l.lexicons.recent.Add(s.Model.ID, lexicon)
	}
	return lexicon, err
}
