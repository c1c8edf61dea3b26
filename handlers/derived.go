package handlers

import (
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/polyshelf/polyshelf/model/collection"
)

// snapshotsKept allows for the published snapshot and one that is being previewed.
const snapshotsKept = 2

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
