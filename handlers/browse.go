package handlers

import (
	"net/http"

	"github.com/go-chi/chi/v5"
)

// browseRoutes mounts the pages by which readers browse.
func (s *server) browseRoutes(r chi.Router) {
	r.Get("/", s.handle(s.showHome))
	r.Get("/topics", s.handle(s.listTopics))
	r.Get("/topics/{id}", s.handle(s.withTopic(s.showTopic)))
	r.Get("/topics/{id}/compare", s.handle(s.withTopic(s.compareBooks)))
	r.Get("/books", s.handle(s.listBooks))
	r.Get("/books/{key}", s.handle(with(routedBook, s.showBook)))
	r.Get("/books/{key}/citation.{format:ris|bib}", s.handle(with(routedBook, s.downloadCitation)))
	r.Get("/books/{key}/text.txt", s.handle(with(readableBook, s.downloadText)))
	r.Get("/books/{key}/pages/{n}", s.handle(with(readableBook, s.readPage)))
	r.Get("/books/{key}/topics/{id}", s.handle(s.withHolding(s.showShelf)))
	r.Get("/books/{key}/topics/{id}/uses", s.handle(s.withHolding(s.showUses)))
	r.Get("/authors", s.handle(s.listAuthors))
	r.Get("/authors/{id}", s.handle(s.showAuthor))
	r.Get("/subjects", s.handle(s.listSubjects))
	r.Get("/subjects/{id}", s.handle(with(routedSubject, s.showSubject)))
}

func (s *server) showHome(w http.ResponseWriter, r *request) error {
	return render(w, r, s.home(r.snapshot).Page())
}
