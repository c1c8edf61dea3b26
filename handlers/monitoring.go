package handlers

import (
	"cmp"
	"crypto/subtle"
	"log/slog"
	"net/http"
	"strconv"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/polyshelf/polyshelf/library/metrics"
	"github.com/polyshelf/polyshelf/web"
)

// monitor shows a site's state to its operators.
type monitor struct {
	*server
	registry  *prometheus.Registry
	requests  *prometheus.CounterVec
	durations *prometheus.HistogramVec
}

func (s *server) newMonitor() *monitor {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}),
		metrics.NewCollector(s.lib, s.config.Logger))
	return &monitor{
		server: s, registry: registry,
		requests: promauto.With(registry).NewCounterVec(prometheus.CounterOpts{
			Name: "polyshelf_http_requests_total", Help: "Requests that this process has answered.",
		}, []string{"route", "code"}),
		durations: promauto.With(registry).NewHistogramVec(prometheus.HistogramOpts{
			Name: "polyshelf_http_request_duration_seconds", Help: "The time that requests took.",
		}, []string{"route"}),
	}
}

func (m *monitor) routes(r chi.Router) {
	r = r.With(middleware.SetHeader("Cache-Control", "no-store"))
	r.Get("/healthz", healthy)
	r.Get("/readyz", m.ready)
	r.With(m.scrapersOnly).Get("/metrics", promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{DisableCompression: true}).ServeHTTP)
}

// healthy answers for as long as the process can serve at all.
func healthy(w http.ResponseWriter, _ *http.Request) {
	send(w, http.StatusOK, plainText, []byte("ok\n"))
}

// ready answers once the database does and the library is loaded.
func (m *monitor) ready(w http.ResponseWriter, r *http.Request) {
	if _, err := m.lib.Snapshot(r.Context()); err != nil {
		m.config.Logger.WarnContext(r.Context(), "not ready", "error", err)
		http.Error(w, "not ready", http.StatusServiceUnavailable)
		return
	}
	healthy(w, r)
}

// scrapersOnly admits administrators, and whoever bears the metrics token.
func (m *monitor) scrapersOnly(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		token, given := m.config.MetricsToken, r.Header.Get("Authorization")
		if web.FrameOf(r.Context()).Viewer.Admin || token != "" && subtle.ConstantTimeCompare([]byte(given), []byte("Bearer "+token)) == 1 {
			next.ServeHTTP(w, r)
			return
		}
		w.Header().Set("WWW-Authenticate", "Bearer")
		http.Error(w, "The metrics need an administrator's login or the metrics token.", http.StatusUnauthorized)
	})
}

// observe counts and logs each request. Queries are never logged: they hold what readers
// search for, and the set-up token.
func (m *monitor) observe(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		start, response := time.Now(), middleware.NewWrapResponseWriter(w, r.ProtoMajor)
		next.ServeHTTP(response, r)
		took, status := time.Since(start), cmp.Or(response.Status(), http.StatusOK)

		// The pattern, unlike the path, has few values however the site is probed.
		route := cmp.Or(chi.RouteContext(r.Context()).RoutePattern(), "none")
		m.requests.WithLabelValues(route, strconv.Itoa(status)).Inc()
		m.durations.WithLabelValues(route).Observe(took.Seconds())
		if m.config.LogRequests {
			m.config.Logger.LogAttrs(r.Context(), slog.LevelInfo, "request",
				slog.String("method", r.Method), slog.String("path", r.URL.Path), slog.String("route", route),
				slog.Int("status", status), slog.Int("bytes", response.BytesWritten()), slog.Duration("took", took),
				slog.String("address", clientAddress(r).String()), slog.String("account", web.FrameOf(r.Context()).Viewer.Name))
		}
	})
}
