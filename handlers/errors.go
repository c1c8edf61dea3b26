package handlers

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"runtime/debug"
	"strings"
	"time"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/store"
	"github.com/polyshelf/polyshelf/web"
	"github.com/polyshelf/polyshelf/web/api"
)

// The kinds of [model.UserError] that only HTTP gives rise to.
var (
	errStranger  = errors.New("not signed in")
	errForbidden = errors.New("forbidden")
	errMethod    = errors.New("method not allowed")
	errTooMany   = errors.New("too many requests")
)

// statusClientGone keeps abandoned requests out of the count of faults. The number is nginx's.
const statusClientGone = 499

// outageLogSeconds is how often a lasting failure of the database is logged.
const outageLogSeconds = 10

// problem is an error as a user is told of it.
type problem struct {
	status         int
	title, message string
}

var problems = map[error]problem{
	model.ErrNotFound: {status: http.StatusNotFound, title: "Not on our shelves"},
	model.ErrInvalid:  {status: http.StatusBadRequest, title: "That did not work"},
	model.ErrConflict: {status: http.StatusConflict, title: "That cannot be done now"},
	model.ErrTooLarge: {status: http.StatusRequestEntityTooLarge, title: "That is too large"},
	errStranger:       {status: http.StatusUnauthorized, title: "Not signed in"},
	errForbidden:      {status: http.StatusForbidden, title: "Not allowed"},
	errMethod:         {status: http.StatusMethodNotAllowed, title: "That did not work"},
	errTooMany:        {status: http.StatusTooManyRequests, title: "Too many requests"},
}

// explain says what a user may know of an error, and logs any that is the
// server's own fault.
func (s *server) explain(r *http.Request, err error) problem {
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
		err = model.Errorf(model.ErrTooLarge, "The most that can be sent here is %s bytes.", web.Number(tooLarge.Limit))
	}
	if user, ok := errors.AsType[*model.UserError](err); ok {
		if p, known := problems[user.Kind]; known {
			p.message = web.Sentence(user.Message)
			return p
		}
	}
	if errors.Is(r.Context().Err(), context.Canceled) {
		return problem{statusClientGone, "Cancelled", "The request was given up before it could be answered."}
	}
	if r.Context().Err() == nil && store.Unavailable(err) {
		// Every request fails alike, and a line for each could fill what is left of the disk.
		if now := time.Now().Unix() / outageLogSeconds; s.outageLogged.Swap(now) != now {
			s.config.Logger.ErrorContext(r.Context(), "requests are failing for want of the database", "error", err)
		}
		return problem{http.StatusServiceUnavailable, "Back soon", "The library cannot use its database just now. Try again in a moment."}
	}
	s.config.Logger.ErrorContext(r.Context(), "request failed", "method", r.Method, "path", r.URL.Path, "error", err)
	if r.Context().Err() != nil {
		return problem{http.StatusServiceUnavailable, "That took too long", "The library is busy. Try again in a moment, or ask for less."}
	}
	return problem{http.StatusInternalServerError, "Something went wrong",
		"The fault is ours, and it has been logged. Try again in a moment, and tell the library if it goes on."}
}

// explainForm returns the status and the message with which a form is shown again. A nil
// error gives those of a form that has not been refused.
func (s *server) explainForm(r *request, refusal error) (status int, message string) {
	if refusal == nil {
		return http.StatusOK, ""
	}
	p := s.explain(r.Request, refusal)
	if errors.Is(refusal, model.ErrInvalid) {
		p.status = http.StatusUnprocessableEntity
	}
	return p.status, p.message
}

// fail shows an error as a page, or to a client of the API as JSON.
func (s *server) fail(w http.ResponseWriter, r *http.Request, err error) {
	p := s.explain(r, err)
	if forAPI(r) {
		_ = sendJSON(w, p.status, api.Error{Status: p.status, Message: p.message}) // A number and a string can always be written.
		return
	}
	if renderStatus(w, r, p.status, web.ErrorPage(p.title, p.message)) != nil {
		http.Error(w, p.message, p.status)
	}
}

// refuse answers every request with one error.
func (s *server) refuse(err error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) { s.fail(w, r, err) }
}

// recovering turns a panic into an error page.
func (s *server) recovering(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		defer func() {
			switch cause := recover(); cause {
			case nil:
			case http.ErrAbortHandler:
				panic(cause)
			default:
				s.fail(w, r, fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
			}
		}()
		next.ServeHTTP(w, r)
	})
}

// forAPI reports whether a request expects its errors as JSON.
func forAPI(r *http.Request) bool { return strings.HasPrefix(r.URL.Path+"/", "/api/") }
