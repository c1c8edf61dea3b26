package handlers

import (
	"encoding/json"
	"net/http"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/web/api"
)

// apiRoutes declares the JSON API, below /api. web/api/openapi.yaml describes each route.
func (s *server) apiRoutes(r chi.Router) {
	r.Use(allowingOtherSites)
	r.NotFound(s.refuse(model.Errorf(model.ErrNotFound, "The API has nothing at this address. See %s/openapi.json.", s.config.BasePath+api.Root)))
	r.MethodNotAllowed(s.refuse(model.Errorf(errMethod, "This address does not take that method.")))

	r.Get("/v1", answer(s, s.apiLibrary))
	r.Get("/v1/openapi.json", answer(s, func(*request) (json.RawMessage, error) { return api.Description() }))
	r.Get("/v1/books", answer(s, s.apiBooks))
	r.Get("/v1/books/{key}", answer(s, about(routedBook, s.apiBook)))
	r.Get("/v1/books/{key}/pages", answer(s, about(readableBook, s.apiPages)))
	r.Get("/v1/books/{key}/pages/{n}", answer(s, about(readableBook, s.apiPage)))
	r.Get("/v1/books/{key}/shelves", answer(s, about(routedBook, apiShelves)))
	r.Get("/v1/books/{key}/shelves/{id}", answer(s, about(routedBook, apiShelf)))
	r.Get("/v1/books/{key}/related", answer(s, about(routedBook, apiRelated)))
	r.Get("/v1/books/{key}/search", answer(s, about(s.searcher, apiMatches)))
	r.Get("/v1/topics", answer(s, s.apiTopics))
	r.Get("/v1/topics/{id}", answer(s, about(routedTopic, s.apiTopic)))
	r.Get("/v1/topics/{id}/books", answer(s, about(routedTopic, apiTopicBooks)))
	r.Get("/v1/groups", answer(s, apiGroups))
	r.Get("/v1/subjects", answer(s, s.apiSubjects))
	r.Get("/v1/subjects/{id}", answer(s, about(routedSubject, s.apiSubject)))
	r.Get("/v1/subjects/{id}/books", answer(s, about(routedSubject, apiSubjectBooks)))
	r.Get("/v1/search", answer(s, about(s.searcher, apiSearch)))
	r.With(middleware.NoCache, s.intake).Post("/v1/analyse", answer(s, s.apiAnalyse))
}

// answer sends what reply returns as JSON.
func answer[T any](s *server, reply func(*request) (T, error)) http.HandlerFunc {
	return s.handle(func(w http.ResponseWriter, r *request) error {
		value, err := reply(r)
		if err != nil {
			return err
		}
		return sendJSON(w, http.StatusOK, value)
	})
}

// about is [with] for replies.
func about[T, Reply any](find func(*request) (T, error), reply func(*request, T) (Reply, error)) func(*request) (Reply, error) {
	return func(r *request) (none Reply, err error) {
		thing, err := find(r)
		if err != nil {
			return none, err
		}
		return reply(r, thing)
	}
}
