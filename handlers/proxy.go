package handlers

import (
	"net/http"
	"net/netip"

	"github.com/go-chi/chi/v5/middleware"
	"github.com/go-chi/httprate"
)

// thisMachine is the proxy that is always trusted.
var thisMachine = []string{"127.0.0.0/8", "::1/128"}

// locate finds the client's address: the nearest hop that is not a trusted proxy.
func (s *server) locate(next http.Handler) http.Handler {
	trusted := thisMachine[:len(thisMachine):len(thisMachine)]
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
