package handlers

import (
	"errors"
	"net/http"
	"strings"

	"github.com/polyshelf/polyshelf/library/accounts"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/web"
	"github.com/polyshelf/polyshelf/web/opds"
)

var securityHeaders = map[string]string{
	"Content-Security-Policy": "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self'; " +
		"form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
	"Cross-Origin-Opener-Policy": "same-origin",
	"Permissions-Policy":         "camera=(), geolocation=(), microphone=()",
	// Other sites do not learn what was being read.
	"Referrer-Policy":        "same-origin",
	"X-Content-Type-Options": "nosniff",
	"X-Frame-Options":        "DENY",
}

// secure sets the security headers, and refuses requests that other sites forge.
func (s *server) secure(next http.Handler) http.Handler {
	protection := http.NewCrossOriginProtection()
	if s.config.Origin != "" {
		_ = protection.AddTrustedOrigin(s.config.Origin) // A malformed one is left untrusted.
	}
	protection.SetDenyHandler(s.refuse(model.Errorf(errForbidden, "This form was sent from another site, so nothing was done.")))
	protected := protection.Handler(next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for name, value := range securityHeaders {
			w.Header().Set(name, value)
		}
		protected.ServeHTTP(w, r)
	})
}

// identify notes in the frame who is signed in.
func (s *server) identify(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Add("Vary", "Cookie")
		if token := s.cookie(r, loginCookie); token != "" {
			name, role, err := s.accounts.Holder(r.Context(), token)
			if err != nil {
				s.fail(w, r, err)
				return
			}
			forbidCaching(w)
			web.FrameOf(r.Context()).Viewer = web.Viewer{
				Name: name, Librarian: role.Covers(model.RoleLibrarian), Admin: role.Covers(model.RoleAdmin),
			}
		}
		next.ServeHTTP(w, r)
	})
}

func forbidCaching(w http.ResponseWriter) { w.Header().Set("Cache-Control", "no-store") }

// signedInOnly guards the pages of any account.
func (s *server) signedInOnly(next http.Handler) http.Handler {
	return s.guard(next, "those who have signed in", func(v web.Viewer) bool { return v.Name != "" })
}

// librariansOnly guards the workbench.
func (s *server) librariansOnly(next http.Handler) http.Handler {
	return s.guard(next, "librarians", func(v web.Viewer) bool { return v.Librarian })
}

// adminsOnly guards the administration.
func (s *server) adminsOnly(next http.Handler) http.Handler {
	return s.guard(next, "administrators", func(v web.Viewer) bool { return v.Admin })
}

// guard lets through the viewers whom it admits, and asks strangers to sign in.
func (s *server) guard(next http.Handler, whom string, admits func(web.Viewer) bool) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		forbidCaching(w)
		switch frame := web.FrameOf(r.Context()); {
		case admits(frame.Viewer):
			next.ServeHTTP(w, r)
		case frame.Viewer.Name != "":
			s.fail(w, r, model.Errorf(errForbidden, "This is for %s, and your account is not one.", whom))
		case r.Method == http.MethodGet || r.Method == http.MethodHead:
			login := web.With("/login", "next", r.URL.RequestURI())
			http.Redirect(w, r, string(web.URL(r.Context(), login)), http.StatusSeeOther)
		default:
			s.fail(w, r, model.Errorf(errForbidden, "You are not signed in, so nothing was done. Sign in from another tab, and reload this one."))
		}
	})
}

// readersOnly guards the pages and feeds of a private library. Programs get in by HTTP
// Basic, which lets any account read and do no more.
func (s *server) readersOnly(next http.Handler) http.Handler {
	if !s.config.Private {
		return next
	}
	byLogin := s.signedInOnly(next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name, password, basic := r.BasicAuth()
		if web.FrameOf(r.Context()).Viewer.Name != "" || !basic && wantsPage(r) {
			byLogin.ServeHTTP(w, r)
			return
		}
		forbidCaching(w)
		err := accounts.ErrWrongPassword
		if basic {
			_, err = s.accounts.Check(r.Context(), s.attempt(r, name, password))
		}
		switch {
		case err == nil:
			next.ServeHTTP(w, r)
		case errors.Is(err, accounts.ErrWrongPassword):
			w.Header().Set("WWW-Authenticate", `Basic realm="library", charset="UTF-8"`)
			s.fail(w, r, model.Errorf(errStranger, "This library is private. Give the name and password of an account."))
		default:
			s.fail(w, r, explainThrottle(w, err))
		}
	})
}

// wantsPage tells a person's browser from a program.
func wantsPage(r *http.Request) bool {
	return strings.Contains(r.Header.Get("Accept"), "text/html") && !forAPI(r) && !strings.HasPrefix(r.URL.Path, opds.Root)
}
