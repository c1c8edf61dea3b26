package handlers

import (
	"context"
	"errors"
	"mime"
	"net/http"
	"strings"
	"time"

	"github.com/go-chi/httprate"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/web"
)

// DefaultRateLimit is the default of [Config.RateLimit]. Two hundred readers who each
// open a page every five seconds use a fifth of it.
const DefaultRateLimit = 12_000

// sendingTime is how long a client may take to receive a response.
const sendingTime = 5 * time.Minute

// allowance is what one kind of request may take.
type allowance struct {
	// weight divides the rate limit. Each kind is counted apart from the others.
	weight int
	bytes  int64
	time   time.Duration
	// staffOnly keeps the time to those who could need it.
	staffOnly bool
}

var (
	pageAllowance     = &allowance{weight: 1, bytes: 1 << 20, time: time.Minute}
	exportAllowance   = &allowance{weight: 100, bytes: 1 << 20, time: 15 * time.Minute, staffOnly: true}
	searchAllowance   = &allowance{weight: 5, bytes: 1 << 20, time: 30 * time.Second}
	loginAllowance    = &allowance{weight: 20, bytes: 16 << 10, time: time.Minute}
	analysisAllowance = &allowance{weight: 50, bytes: 64 << 20, time: 5 * time.Minute}
	uploadAllowance   = &allowance{weight: 100, bytes: maxUpload, time: 6 * time.Hour, staffOnly: true}

	allowances = []*allowance{pageAllowance, exportAllowance, searchAllowance, loginAllowance, analysisAllowance, uploadAllowance}
)

func allowanceOf(r *http.Request) *allowance {
	path, post := strings.TrimRight(r.URL.Path, "/"), r.Method == http.MethodPost
	switch {
	case post && path == "/admin/imports/upload":
		return uploadAllowance
	case post && (path == "/login" || path == "/setup"):
		return loginAllowance
	case post && (path == "/analyse" || strings.HasPrefix(path, "/api/")):
		return analysisAllowance
	case !post && strings.HasPrefix(path, "/staff/export/"):
		return exportAllowance
	case strings.Contains(path+"/", "/search/") && path != "/search/suggestions":
		return searchAllowance
	}
	return pageAllowance
}

// limitRate refuses a client that has passed its allowance for the last minute. This
// machine has no limit: it is either the operator, or a proxy that names no client and
// so stands for all of them.
func (s *server) limitRate(next http.Handler) http.Handler {
	limiters := make(map[*allowance]*httprate.RateLimiter)
	for _, a := range allowances {
		limiters[a] = httprate.NewRateLimiter(max(1, s.config.RateLimit/a.weight), time.Minute,
			httprate.WithResponseHeaders(httprate.ResponseHeaders{RetryAfter: "Retry-After"}))
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !clientAddress(r).IsLoopback() && limiters[allowanceOf(r)].OnLimit(w, r, clientNetwork(r)) {
			s.fail(w, r, model.Errorf(errTooMany, "Too many requests of this kind have come from your address. Try again in a minute."))
			return
		}
		next.ServeHTTP(w, r)
	})
}

// limitRequest holds a request to its allowance of time and size.
func (s *server) limitRequest(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		a := allowanceOf(r)
		deadline := time.Now().Add(a.time)
		if a.staffOnly && !web.FrameOf(r.Context()).Viewer.Librarian { // A stranger may not hold a connection for hours.
			deadline = time.Now().Add(pageAllowance.time)
		}
		ctx, cancel := context.WithDeadline(r.Context(), deadline)
		defer cancel()
		r = r.WithContext(ctx)
		// These fail only where there is no connection to hold up.
		connection := http.NewResponseController(w)
		_ = connection.SetWriteDeadline(deadline.Add(sendingTime))
		if r.ContentLength != 0 {
			_ = connection.SetReadDeadline(deadline)
		}
		if err := limitBody(w, r, a); err != nil {
			s.fail(w, r, err)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// limitBody bounds a request's body. It reads an ordinary form at once, since a handler
// would take one that is too large or cut short for an empty one.
func limitBody(w http.ResponseWriter, r *http.Request, a *allowance) error {
	if r.ContentLength > a.bytes {
		return &http.MaxBytesError{Limit: a.bytes}
	}
	r.Body = http.MaxBytesReader(w, r.Body, a.bytes)
	if r.Method != http.MethodPost || a == uploadAllowance || a == analysisAllowance {
		return nil
	}
	err := r.ParseForm()
	if mediaType, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); err == nil && mediaType == "multipart/form-data" {
		err = r.ParseMultipartForm(a.bytes)
	}
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); err != nil && !tooLarge {
		return model.Errorf(model.ErrInvalid, "The form did not arrive whole, so nothing was done. Send it again.")
	}
	return err
}
