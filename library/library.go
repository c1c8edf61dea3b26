// Package library is what commands and handlers share: an open library, and the
// things that both do with it.
package library

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/semaphore"

	"github.com/polyshelf/polyshelf/jobs"
	"github.com/polyshelf/polyshelf/jobs/importing"
	"github.com/polyshelf/polyshelf/library/suggesting"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/changes"
	"github.com/polyshelf/polyshelf/search"
	"github.com/polyshelf/polyshelf/store"
	"github.com/polyshelf/polyshelf/store/postgres"
)

// Config says where a library is.
type Config struct {
	// Data is the directory of the search index and the private Postgres.
	Data string
	// DatabaseURL names a Postgres to use instead of a private one.
	DatabaseURL string
	// PostgresBin is the directory of the private Postgres's programs. If it is
	// empty they are looked for.
	PostgresBin string
	// Workers limits the jobs that this process runs at once. Zero is one a core.
	Workers int
}

// Library is an open library. It is safe for concurrent use, and any number of
// processes may have the same library open.
type Library struct {
	Store       *store.Store
	Jobs        *jobs.Jobs
	Search      *search.Engine
	Suggestions *suggesting.Service

	config    Config
	server    *postgres.Server // Nil with a database URL.
	published *viewCache
	previewed *viewCache
	analysing *semaphore.Weighted

	comparisons *lru.Cache[comparisonKey, *changes.Comparison]
	lexicons    *lru.Cache[model.ModelID, *model.Lexicon]
	// readingLexicon lets one caller at a time read a lexicon, which is large.
	readingLexicon sync.Mutex
}

// newModelCache has room for two entries: one for the published model, and one for a model
// that is being previewed or has just been replaced.
func newModelCache[K comparable, V any]() *lru.Cache[K, V] {
	cache, _ := lru.New[K, V](2) // It fails only for a size below one.
	return cache
}

// Open opens a library, making it if it does not exist. It starts no background
// work: see [Library.Work].
func Open(ctx context.Context, config Config) (*Library, error) {
	l := &Library{
		config: config, published: newViewCache(), previewed: newViewCache(), analysing: semaphore.NewWeighted(analysesAtOnce),
		comparisons: newModelCache[comparisonKey, *changes.Comparison](),
		lexicons:    newModelCache[model.ModelID, *model.Lexicon](),
	}
	if err := l.open(ctx); err != nil {
		return nil, errors.Join(err, l.Close())
	}
	return l, nil
}

func (l *Library) open(ctx context.Context) (err error) {
	url := l.config.DatabaseURL
	if url == "" {
		l.server, err = postgres.Start(ctx, postgres.Config{
			Dir:      filepath.Join(l.config.Data, "postgres"),
			Binaries: l.config.PostgresBin,
		})
		if err != nil {
			return err
		}
		url = l.server.URL("postgres")
	}
	if l.Store, err = store.Open(ctx, url); err != nil {
		return fmt.Errorf("open the library: %w", err)
	}
	l.Search = search.Open(filepath.Join(l.config.Data, "index"), l.Store)
	if l.Jobs, err = jobs.New(l.Store, jobs.Config{Workers: l.config.Workers}); err != nil {
		return err
	}
	l.Suggestions = suggesting.New(l, l.Store, l.Jobs)
	jobs.Register(l.Jobs, importing.Worker(l.Store))
	return nil
}

// Close releases the library. Its private Postgres stops unless another process
// is using it.
func (l *Library) Close() error {
	if l.Store != nil {
		l.Search.Close()
		l.Store.Close()
	}
	if l.server == nil {
		return nil
	}
	return l.server.Close()
}

// Work does the background work of a serving process until ctx ends.
func (l *Library) Work(ctx context.Context) error {
	var followers sync.WaitGroup
	defer followers.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	followers.Go(func() { l.Search.Follow(ctx) })
	followers.Go(func() { l.Suggestions.Follow(ctx) })
	followers.Go(func() {
		if err := l.prepareSearch(ctx); err != nil && ctx.Err() == nil {
			slog.WarnContext(ctx, "preparing the search", "error", err) // The rest of the site can go on.
		}
	})
	return l.Jobs.Work(ctx)
}
