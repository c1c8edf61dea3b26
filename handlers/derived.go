package handlers

import (
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/affinity"
	"github.com/polyshelf/polyshelf/model/audit"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/overview"
	"github.com/polyshelf/polyshelf/web/browse"
	"github.com/polyshelf/polyshelf/web/crawling"
)

// snapshotsKept allows for the published snapshot and one that is being previewed.
const snapshotsKept = 2

// recordsKept bounds the records that are kept for each snapshot.
const recordsKept = 4096

type recordCache = *lru.Cache[model.BookID, *model.Record]

// derived holds what is worked out once from each snapshot, when a request first needs it.
type derived struct {
	records      func(*collection.Snapshot) recordCache
	overview     func(*collection.Snapshot) *overview.Overview
	affinity     func(*collection.Snapshot) *affinity.Table
	audit        func(*collection.Snapshot) *audit.Audit
	home         func(*collection.Snapshot) browse.Home
	sitemap      func(*collection.Snapshot) crawling.Sitemap
	topicIndex   func(*collection.Snapshot) overview.Index[*collection.Topic]
	bookIndex    func(*collection.Snapshot) overview.Index[*collection.Book]
	authorIndex  func(*collection.Snapshot) overview.Index[*collection.Author]
	subjectIndex func(*collection.Snapshot) overview.Index[*collection.Subject]
}

func newDerived() derived {
	overviewOf := perSnapshot(overview.New)
	return derived{
		records:  perSnapshot(func(*collection.Snapshot) recordCache { return newCache[model.BookID, *model.Record](recordsKept) }),
		overview: overviewOf,
		affinity: perSnapshot(affinity.New),
		audit:    perSnapshot(audit.New),
		home:     perSnapshot(func(s *collection.Snapshot) browse.Home { return browse.NewHome(s, overviewOf(s)) }),
		sitemap:  perSnapshot(crawling.NewSitemap),
		topicIndex: perSnapshot(func(s *collection.Snapshot) overview.Index[*collection.Topic] {
			return overview.Topics(overviewOf(s).Topics)
		}),
		bookIndex:    perSnapshot(func(s *collection.Snapshot) overview.Index[*collection.Book] { return overview.Books(s.Books) }),
		authorIndex:  perSnapshot(overview.Authors),
		subjectIndex: perSnapshot(overview.Subjects),
	}
}

// newCache returns a cache that keeps the entries that were used last.
func newCache[K comparable, V any](size int) *lru.Cache[K, V] {
	cache, _ := lru.New[K, V](size) // It fails only for a size below one.
	return cache
}

// perSnapshot returns a function that calls derive once for each snapshot, and
// remembers the result for as long as the snapshot is in use.
func perSnapshot[T any](derive func(*collection.Snapshot) T) func(*collection.Snapshot) T {
	results := newCache[*collection.Snapshot, func() T](snapshotsKept)
	return func(snapshot *collection.Snapshot) T {
		result, ok := results.Get(snapshot)
		if !ok {
			result = sync.OnceValue(func() T { return derive(snapshot) })
			if earlier, raced, _ := results.PeekOrAdd(snapshot, result); raced {
				result = earlier
			}
		}
		return result()
	}
}
