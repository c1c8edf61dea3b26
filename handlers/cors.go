package handlers

import (
	"net/http"
	"net/netip"
	"net/url"

	"github.com/polyshelf/polyshelf/web"
)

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
