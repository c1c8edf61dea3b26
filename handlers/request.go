package handlers

import (
	"net/http"
	"strconv"
	"strings"

	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/store"
	"github.com/polyshelf/polyshelf/web"
)

// request is an HTTP request with the one snapshot from which it is answered.
type request struct {
	*http.Request
	snapshot *collection.Snapshot
}

// handler answers a request, or returns an error before it has written anything.
type handler func(w http.ResponseWriter, r *request) error

// handle gives a handler its snapshot, and shows its error as a page.
func (s *server) handle(h handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		snapshot, err := s.snapshot(r)
		if err == nil {
			err = h(w, &request{r, snapshot})
		}
		if err != nil {
			s.fail(w, r, err)
		}
	}
}

// with adapts a handler that concerns one thing, such as the book that the route names.
func with[T any](find func(*request) (T, error), h func(http.ResponseWriter, *request, T) error) handler {
	return func(w http.ResponseWriter, r *request) error {
		thing, err := find(r)
		if err != nil {
			return err
		}
		return h(w, r, thing)
	}
}

// viewer returns whoever made the request.
func (r *request) viewer() web.Viewer { return web.FrameOf(r.Context()).Viewer }

// query returns a parameter of the URL, trimmed and as valid text.
func (r *request) query(name string) string {
	return strings.TrimSpace(store.Storable(web.FrameOf(r.Context()).Query.Get(name)))
}

// field is [request.query] for a value of the posted form.
func (r *request) field(name string) string {
	return strings.TrimSpace(store.Storable(r.PostFormValue(name)))
}

// number returns a parameter of the URL as a [wholeNumber].
func (r *request) number(name string) int { return wholeNumber(r.query(name)) }

// wholeNumber reads an ID or a position. Any other text gives 0, which names nothing.
func wholeNumber(text string) int {
	n, err := strconv.ParseInt(text, 10, 32)
	if err != nil {
		return 0
	}
	return int(n)
}
