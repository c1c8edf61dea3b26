package handlers

import (
	"net/http"
	"net/netip"
	"strings"

	"github.com/go-chi/chi/v5/middleware"
	"github.com/go-chi/httprate"

	"github.com/polyshelf/polyshelf/web"
)

// locate finds the client's address: the nearest hop that is not a trusted proxy.
func (s *server) locate(next http.Handler) http.Handler {
	trusted := []string{"127.0.0.0/8", "::1/128"} // A proxy on this machine is always trusted.
	for _, proxy := range s.config.TrustedProxies {
		trusted = append(trusted, proxy.String())
	}
	return middleware.ClientIPFromRemoteAddr(middleware.ClientIPFromXFF(trusted...)(next))
}

func clientAddress(r *http.Request) netip.Addr { return middleware.GetClientIPAddr(r.Context()) }

// clientNetwork is what limits are counted by: an IPv4 address, or the /64 of an IPv6
// one, since a single machine can use all of that.
func clientNetwork(r *http.Request) string { return httprate.CanonicalizeIP(clientAddress(r).String()) }

// origin returns the scheme and host by which the site is reached.
func (s *server) origin(r *http.Request) string {
	switch {
	case s.config.Origin != "":
		return s.config.Origin
	case r.TLS != nil || r.Header.Get("X-Forwarded-Proto") == "https":
		return "https://" + r.Host
	}
	return "http://" + r.Host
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
