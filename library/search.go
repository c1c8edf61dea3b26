package library

import (
	"context"

	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/search"
)

// Searcher returns what searches a snapshot.
func (l *Library) Searcher(ctx context.Context, snapshot *collection.Snapshot) (*search.Searcher, error) {
	lexicon, err := l.Lexicon(ctx, snapshot)
	if err != nil {
		return nil, err
	}
	return l.Search.Searcher(snapshot, lexicon), nil
}

// prepareSearch spares the first reader who searches a wait, and then checks the index.
func (l *Library) prepareSearch(ctx context.Context) error {
	snapshot, err := l.Snapshot(ctx)
	if err != nil {
		return err
	}
	searcher, err := l.Searcher(ctx, snapshot)
	if err != nil {
		return err
	}
	searcher.Prepare()
	return l.Search.Check(ctx)
}
