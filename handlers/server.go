// Package handlers is the site's HTTP face: routes, parameters and statuses.
// Package library does the work, and package web draws the pages.
package handlers

import (
	"cmp"
	"log/slog"
	"net/http"
	"net/netip"
	"path"
	"strings"
	"sync/atomic"

	"github.com/klauspost/compress/gzhttp"

	"github.com/polyshelf/polyshelf/library"
	"github.com/polyshelf/polyshelf/library/accounts"
	"github.com/polyshelf/polyshelf/library/curating"
)

// Config says how the site presents itself.
type Config struct {
	// Name is the library's own name. The default is "Polyshelf".
	Name string
	// BasePath is the prefix under which a proxy serves the site, such as
	// "/library". The proxy may pass the prefix on or remove it.
	BasePath string
	// Origin is the scheme and host of absolute links, such as
	// "https://books.example.org". The default is each request's own.
	Origin string
	// TrustedProxies are believed, as this machine is, when they name a client in
	// X-Forwarded-For. Any client among them can escape the limits on its address.
	TrustedProxies []netip.Prefix
	// Private closes every page and feed to those who have no account.
	Private bool
	// RateLimit is the number of pages that one address may ask for in a minute. Dearer
	// requests get a part of it. The default is [DefaultRateLimit].
	RateLimit int
	// MetricsToken lets its bearer read /metrics. Without one, only administrators can.
	MetricsToken string
	// LogRequests logs every request. The log then shows who read what.
	LogRequests bool
	// Sample tells readers that the books are the model-written sample.
	Sample bool
	// Logger takes sign-ins, and the errors that users are not shown. The default is slog's.
	Logger *slog.Logger
}

// server holds what all areas of the site share.
type server struct {
	derived
	lib      *library.Library
	accounts *accounts.Registry
	desk     *curating.Desk
	readings *readingCache
	config   Config
	// intake is shared by the routes that take a reader's text.
	intake func(http.Handler) http.Handler
	// outageLogged is the period in which the database was last logged as away.
	outageLogged atomic.Int64
}

// New returns the whole site.
func New(lib *library.Library, config Config) http.Handler {
	s := newServer(lib, config)
	// The default level would take an eighth of a book page's time. Only an invalid level is an error.
	compress, _ := gzhttp.NewWrapper(gzhttp.CompressionLevel(2))
	return compress(s.framed(s.routes()))
}

func newServer(lib *library.Library, config Config) *server {
	config.Name = cmp.Or(config.Name, "Polyshelf")
	config.BasePath = strings.TrimSuffix(path.Join("/", config.BasePath), "/")
	config.RateLimit = cmp.Or(config.RateLimit, DefaultRateLimit)
	config.Logger = cmp.Or(config.Logger, slog.Default())
	return &server{
		derived: newDerived(), lib: lib, accounts: accounts.New(lib.Store), desk: curating.NewDesk(lib),
		readings: newReadingCache(lib.Store), config: config, intake: limitIntake(maxIntake),
	}
}
