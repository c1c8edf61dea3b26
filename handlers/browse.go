package handlers

import (
	"net/http"

	"github.com/go-chi/chi/v5"

	"github.com/polyshelf/polyshelf/model/affinity"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/overview"
	"github.com/polyshelf/polyshelf/web/browse"
)

// browsing serves the pages by which readers browse, and keeps what they share.
type browsing struct {
	*server
	readings *readingCache

	records      func(*collection.Snapshot) recordCache
	overview     func(*collection.Snapshot) *overview.Overview
	affinity     func(*collection.Snapshot) *affinity.Table
	front        func(*collection.Snapshot) browse.Home
	topicIndex   func(*collection.Snapshot) overview.Index[*collection.Topic]
	bookIndex    func(*collection.Snapshot) overview.Index[*collection.Book]
	authorIndex  func(*collection.Snapshot) overview.Index[*collection.Author]
	subjectIndex func(*collection.Snapshot) overview.Index[*collection.Subject]
}

func newBrowsing(s *server) *browsing {
	b := &browsing{
		server:       s,
		readings:     newReadingCache(s.lib.Store),
		records:      perSnapshot(newRecordCache),
		overview:     perSnapshot(overview.New),
		affinity:     perSnapshot(affinity.New),
		bookIndex:    perSnapshot(func(s *collection.Snapshot) overview.Index[*collection.Book] { return overview.Books(s.Books) }),
		authorIndex:  perSnapshot(overview.Authors),
		subjectIndex: perSnapshot(overview.Subjects),
	}
	b.front = perSnapshot(func(s *collection.Snapshot) browse.Home { return browse.NewHome(s, b.overview(s)) })
	b.topicIndex = perSnapshot(func(s *collection.Snapshot) overview.Index[*collection.Topic] {
		return overview.Topics(b.overview(s).Topics)
	})
	return b
}

// browseRoutes mounts the pages by which readers browse.
func (b *browsing) browseRoutes(r chi.Router) {
	r.Get("/", b.handle(b.showHome))
	r.Get("/topics", b.handle(b.listTopics))
	r.Get("/topics/{id}", b.handle(b.withTopic(b.showTopic)))
	r.Get("/topics/{id}/compare", b.handle(b.withTopic(b.compareBooks)))
	r.Get("/books", b.handle(b.listBooks))
	r.Get("/books/{key}", b.handle(b.showBook))
	r.Get("/books/{key}/citation.{format:ris|bib}", b.handle(b.downloadCitation))
	r.Get("/books/{key}/text.txt", b.handle(b.downloadText))
	r.Get("/books/{key}/pages/{n}", b.handle(b.readPage))
	r.Get("/books/{key}/topics/{id}", b.handle(b.withHolding(b.showShelf)))
	r.Get("/books/{key}/topics/{id}/uses", b.handle(b.withHolding(b.showUses)))
	r.Get("/authors", b.handle(b.listAuthors))
	r.Get("/authors/{id}", b.handle(b.showAuthor))
	r.Get("/subjects", b.handle(b.listSubjects))
	r.Get("/subjects/{id}", b.handle(b.showSubject))
}

func (b *browsing) showHome(w http.ResponseWriter, r *request) error {
	return render(w, r, b.front(r.snapshot).Page())
}
