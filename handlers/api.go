package handlers

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"strings"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/web"
	"github.com/polyshelf/polyshelf/web/api"
)

// The usual and the greatest length of a page of a list.
const (
	defaultPerPage = 50
	maxPerPage     = 200
)

// apiRoutes declares the JSON API, below /api. web/api/openapi.yaml describes each route.
func (b *browsing) apiRoutes(r chi.Router) {
	r.Use(allowingOtherSites)
	r.NotFound(b.refuse(model.Errorf(model.ErrNotFound, "The API has nothing at this address. See %s/openapi.json.", b.config.BasePath+api.Root)))
	r.MethodNotAllowed(b.refuse(model.Errorf(errMethod, "This address does not take that method.")))

	r.Get("/v1", answer(b, b.apiLibrary))
	r.Get("/v1/openapi.json", answer(b, func(*request) (json.RawMessage, error) { return api.Description() }))
	r.Get("/v1/books", answer(b, b.apiBooks))
	r.Get("/v1/books/{key}", answer(b, b.apiBook))
	r.Get("/v1/books/{key}/pages", answer(b, b.apiPages))
	r.Get("/v1/books/{key}/pages/{n}", answer(b, b.apiPage))
	r.Get("/v1/books/{key}/shelves", answer(b, apiShelves))
	r.Get("/v1/books/{key}/shelves/{id}", answer(b, apiShelf))
	r.Get("/v1/books/{key}/related", answer(b, apiRelated))
	r.Get("/v1/books/{key}/search", answer(b, b.apiMatches))
	r.Get("/v1/topics", answer(b, b.apiTopics))
	r.Get("/v1/topics/{id}", answer(b, b.apiTopic))
	r.Get("/v1/topics/{id}/books", answer(b, apiTopicBooks))
	r.Get("/v1/groups", answer(b, apiGroups))
	r.Get("/v1/subjects", answer(b, b.apiSubjects))
	r.Get("/v1/subjects/{id}", answer(b, b.apiSubject))
	r.Get("/v1/subjects/{id}/books", answer(b, apiSubjectBooks))
	r.Get("/v1/search", answer(b, b.apiSearch))
	r.With(middleware.NoCache, b.intake).Post("/v1/analyse", answer(b, b.apiAnalyse))
}

// answer sends what reply returns as JSON.
func answer[T any](b *browsing, reply func(*request) (T, error)) http.HandlerFunc {
	return b.handle(func(w http.ResponseWriter, r *request) error {
		value, err := reply(r)
		if err != nil {
			return err
		}
		return sendJSON(w, http.StatusOK, value)
	})
}

func sendJSON[T any](w http.ResponseWriter, status int, value T) error {
	body, err := json.Marshal(value)
	if err != nil {
		return fmt.Errorf("write JSON: %w", err)
	}
	send(w, status, "application/json", append(body, '\n'))
	return nil
}

// forAPI reports whether a request expects its errors as JSON.
func forAPI(r *http.Request) bool { return strings.HasPrefix(r.URL.Path+"/", "/api/") }

// sendJSON tells a program of a problem.
func (p problem) sendJSON(w http.ResponseWriter) {
	_ = sendJSON(w, p.status, api.Error{Status: p.status, Message: p.message}) // A number and a string can always be written.
}

// allowingOtherSites lets scripts on other sites read, though never with a visitor's
// login. A library that is reached on the visitor's own machine or network is not
// theirs to read, so there only scripts from such addresses may.
func allowingOtherSites(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Add("Vary", "Origin")
		if from := r.Header.Get("Origin"); from == "" || isLocal(from) || !isLocal(web.FrameOf(r.Context()).Origin) {
			w.Header().Set("Access-Control-Allow-Origin", "*")
		}
		if r.Method == http.MethodOptions {
			w.Header().Set("Access-Control-Allow-Headers", "Content-Type")
			w.WriteHeader(http.StatusNoContent)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// isLocal reports whether an origin is this machine, or a private address.
func isLocal(origin string) bool {
	u, err := url.Parse(origin)
	if err != nil {
		return false
	}
	address, _ := netip.ParseAddr(u.Hostname()) // A name is neither loopback nor private.
	return u.Hostname() == "localhost" || address.IsLoopback() || address.IsPrivate() || address.IsUnspecified()
}

// bounded reads a parameter that counts from 1. A program, unlike a reader, is told of a slip.
func (r *request) bounded(name string, fallback, most int) (int, error) {
	if r.query(name) == "" {
		return fallback, nil
	}
	n, err := strconv.Atoi(r.query(name))
	if err != nil || n < 1 || n > most {
		return 0, model.Errorf(model.ErrInvalid, "The parameter %s must be a whole number from 1 to %s.", name, web.Number(most))
	}
	return n, nil
}

// askedPage is the page of a list that a program asks for.
func (r *request) askedPage() (int, error) {
	const lastPage = 1_000_000
	return r.bounded("page", 1, lastPage)
}

// window returns the part of a list that a program asks for, as positions from
// start up to end.
func (r *request) window(total int) (p web.Paging, start, end int, err error) {
	p.Total = total
	if p.Page, err = r.askedPage(); err == nil {
		p.Size, err = r.bounded("per_page", defaultPerPage, maxPerPage)
	}
	return p, min((p.Page-1)*p.Size, total), min(p.Page*p.Size, total), err
}
