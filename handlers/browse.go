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

	overview     func(*collection.Snapshot) *overview.Overview
	affinity     func(*collection.Snapshot) *affinity.Table
	front        func(*collection.Snapshot) browse.Home
	topicIndex   func(*collection.Snapshot) overview.Index[*collection.Topic]
	bookIndex    func(*collection.Snapshot) overview.Index[*collection.Book]
	authorIndex  func(*collection.Snapshot) overview.Index[*collection.Author]
	subjectIndex func(*collection.Snapshot) overview.Index[*collection.Subject]
}

// browseRoutes mounts the pages by which readers browse.
func (s *server) browseRoutes(r chi.Router) {
	b := &browsing{
		server:       s,
		readings:     newReadingCache(s.lib.Store),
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

	r.Get("/", s.handle(b.showHome))
	r.Get("/topics", s.handle(b.listTopics))
	r.Get("/topics/{id}", s.handle(b.withTopic(b.showTopic)))
	r.Get("/topics/{id}/compare", s.handle(b.withTopic(b.compareBooks)))
	r.Get("/books", s.handle(b.listBooks))
	r.Get("/books/{key}", s.handle(b.showBook))
	r.Get("/books/{key}/citation.{format:ris|bib}", s.handle(b.downloadCitation))
	r.Get("/books/{key}/text.txt", s.handle(b.downloadText))
	r.Get("/books/{key}/pages/{n}", s.handle(b.readPage))
	r.Get("/books/{key}/topics/{id}", s.handle(b.withHolding(b.showShelf)))
	r.Get("/books/{key}/topics/{id}/uses", s.handle(b.withHolding(b.showUses)))
	r.Get("/authors", s.handle(b.listAuthors))
	r.Get("/authors/{id}", s.handle(b.showAuthor))
	r.Get("/subjects", s.handle(b.listSubjects))
	r.Get("/subjects/{id}", s.handle(b.showSubject))
}

func (b *browsing) showHome(w http.ResponseWriter, r *request) error {
	return render(w, r, b.front(r.snapshot).Page())
}
