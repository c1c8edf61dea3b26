package handlers

import (
	"net/http"
	"net/netip"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/web"
)

const contentPolicy = "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self'; " +
	"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// secure stands before every route. It sets the security headers and refuses
// requests that other sites forge.
func (s *server) secure(next http.Handler) http.Handler {
	return http.NewCrossOriginProtection().Handler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", contentPolicy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		next.ServeHTTP(w, r)
	}))
}

// readersOnly guards the public pages.
func (s *server) readersOnly(next http.Handler) http.Handler { return next }

// librariansOnly guards the workbench.
func (s *server) librariansOnly(next http.Handler) http.Handler { return s.adminsOnly(next) }

// adminsOnly guards the administration, which is open to this machine alone.
func (s *server) adminsOnly(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if peer, err := netip.ParseAddrPort(r.RemoteAddr); err != nil || !peer.Addr().IsLoopback() {
			s.fail(w, r, model.Errorf(errForbidden, "This page is for the library's staff."))
			return
		}
		web.FrameOf(r.Context()).Viewer = web.Viewer{Name: "admin", Librarian: true, Admin: true}
		next.ServeHTTP(w, r)
	})
}

// viewer returns whoever made the request.
func (r *request) viewer() web.Viewer { return web.FrameOf(r.Context()).Viewer }
