package handlers

import (
	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/telling"
	"github.com/polyshelf/polyshelf/store"
	"github.com/polyshelf/polyshelf/web"
	"github.com/polyshelf/polyshelf/web/browse"
)

// readingsKept bounds the cache of readings, each some tens of kilobytes.
const readingsKept = 1024

// readingCache keeps the readings that were used last. What a model says of a
// text never changes, so none goes stale.
type readingCache struct {
	store *store.Store
	kept  *lru.Cache[readingKey, *model.Reading]
}

type readingKey struct {
	model  model.ModelID
	book   model.BookID
	digest string
}

func newReadingCache(s *store.Store) *readingCache {
	return &readingCache{s, newCache[readingKey, *model.Reading](readingsKept)}
}

// of returns the readings of some books in at most one query. A book that has not been
// analysed has an empty one.
func (c *readingCache) of(r *request, books ...*collection.Book) ([]telling.Reading, error) {
	key := func(b *collection.Book) readingKey { return readingKey{r.snapshot.Model.ID, b.ID, b.Digest} }
	readings := make([]telling.Reading, len(books))
	var missing []int
	var ids []model.BookID
	for i, b := range books {
		readings[i] = telling.Reading{Snapshot: r.snapshot, Reading: &model.Reading{}}
		if !b.Placed {
			continue
		}
		if kept, ok := c.kept.Get(key(b)); ok {
			readings[i].Reading = kept
		} else {
			missing, ids = append(missing, i), append(ids, b.ID)
		}
	}
	if len(missing) == 0 {
		return readings, nil
	}
	loaded, err := c.store.Readings(r.Context(), r.snapshot.Model.ID, ids)
	if err != nil {
		return nil, err
	}
	for j, i := range missing {
		*readings[i].Reading = loaded[j]
		if len(loaded[j].Pages) == books[i].Pages {
			c.kept.Add(key(books[i]), readings[i].Reading)
		}
	}
	return readings, nil
}

// one returns the reading of one book.
func (c *readingCache) one(r *request, b *collection.Book) (telling.Reading, error) {
	readings, err := c.of(r, b)
	if err != nil {
		return telling.Reading{}, err
	}
	return readings[0], nil
}

// tellings joins holdings to their books' own versions of their topics.
func (c *readingCache) tellings(r *request, holdings []*collection.Holding) ([]browse.Telling, error) {
	books := web.Each(holdings, func(h *collection.Holding) *collection.Book { return h.Book })
	readings, err := c.of(r, books...)
	if err != nil {
		return nil, err
	}
	tellings := make([]browse.Telling, len(holdings))
	for i, h := range holdings {
		tellings[i] = browse.Telling{Holding: h, Version: readings[i].Version(h.Topic)}
	}
	return tellings, nil
}
