package handlers

import (
	"net/http"
	"strconv"
	"strings"

	"github.com/go-chi/chi/v5"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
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

// framed takes the base path off a request and gives it a [web.Frame], which
// later middleware may add to.
func (s *server) framed(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		u := *r.URL
		u.RawPath = ""
		if strings.HasPrefix(u.Path+"/", s.config.BasePath+"/") {
			u.Path = "/" + strings.TrimLeft(u.Path[min(len(u.Path), len(s.config.BasePath)):], "/")
		}
		r = r.WithContext(web.WithFrame(r.Context(), &web.Frame{
			Name: s.config.Name, BasePath: s.config.BasePath, Sample: s.config.Sample,
			Origin: s.origin(r), Path: u.Path, Query: u.Query(),
		}))
		r.URL = &u
		next.ServeHTTP(w, r)
	})
}

// query returns a parameter of the URL, trimmed and as valid text.
func (r *request) query(name string) string {
	value := strings.ToValidUTF8(web.FrameOf(r.Context()).Query.Get(name), "")
	return strings.TrimSpace(strings.ReplaceAll(value, "\x00", ""))
}

// number returns a parameter of the URL, or 0 if it is not a whole number.
func (r *request) number(name string) int {
	n, err := strconv.Atoi(r.query(name))
	if err != nil {
		return 0
	}
	return n
}

// book returns the book that the route's {key} names.
func (r *request) book() (*collection.Book, error) {
	if b := r.snapshot.Book(chi.URLParam(r.Request, "key")); b != nil {
		return b, nil
	}
	return nil, model.Errorf(model.ErrNotFound, "The library has no such book. It may have been withdrawn: try a search for its title.")
}

// subject returns the subject heading that the route's {id} names.
func (r *request) subject() (*collection.Subject, error) {
	if subject := r.snapshot.Subject(chi.URLParam(r.Request, "id")); subject != nil {
		return subject, nil
	}
	return nil, model.Errorf(model.ErrNotFound, "No book in the library carries this subject heading.")
}

// topicID reads a topic's ID. It is 0, which no topic has, if the text is not one.
func topicID(text string) model.TopicID {
	id, err := strconv.ParseInt(text, 10, 32)
	if err != nil {
		return 0
	}
	return model.TopicID(id)
}

// visibleTopic returns the topic with an ID if readers may see it, or else nil.
func (r *request) visibleTopic(id string) *collection.Topic {
	if t := r.snapshot.Topic(topicID(id)); t != nil && !t.Hidden {
		return t
	}
	return nil
}
