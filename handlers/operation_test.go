package handlers_test

import (
	"bytes"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/polyshelf/polyshelf/handlers"
	"github.com/polyshelf/polyshelf/handlers/sitetest"
	"github.com/polyshelf/polyshelf/library/librarytest"
	"github.com/polyshelf/polyshelf/store/storetest"
)

// statusFrom hands the site a request as if it had come from a peer.
func statusFrom(t *testing.T, site http.Handler, peer, forwardedFor, target string) int {
	r, w := httptest.NewRequestWithContext(t.Context(), http.MethodGet, target, nil), httptest.NewRecorder()
	r.RemoteAddr = netip.AddrPortFrom(netip.MustParseAddr(peer), 1234).String()
	r.Header.Set("X-Forwarded-For", forwardedFor)
	site.ServeHTTP(w, r)
	return w.Code
}

func TestRatesAreLimitedByClientAndKind(t *testing.T) {
	t.Parallel()
	lib := librarytest.New(t)
	synctest.Test(t, func(t *testing.T) { // Its clock stands still, so no allowance is renewed.
		expectLimits(t, handlers.New(lib, handlers.Config{
			RateLimit: 10, TrustedProxies: []netip.Prefix{netip.MustParsePrefix("10.0.0.0/24")},
		}))
	})
}

func expectLimits(t *testing.T, site http.Handler) {
	const search = "/search/none" // It counts as a search, and is answered without the database.
	for _, peer := range []string{"192.0.2.1", "2001:db8::1", "127.0.0.1"} {
		for range 2 { // Searches get a fifth of the limit.
			if status := statusFrom(t, site, peer, "", search); status != http.StatusNotFound {
				t.Fatalf("%s: status %d within the limit", peer, status)
			}
		}
	}
	for _, c := range []struct {
		about, peer, forwardedFor, target string
		limited                           bool
	}{
		{"the same client", "192.0.2.1", "", search, true},
		{"another search", "192.0.2.1", "", "/books/x/search/", true},
		{"an ordinary page", "192.0.2.1", "", "/healthz", false},
		{"another client", "192.0.2.2", "", search, false},
		{"the same IPv6 network", "2001:db8::2", "", search, true},
		{"a client that claims to be another", "192.0.2.1", "192.0.2.3", search, true},
		{"a local proxy", "127.0.0.1", "192.0.2.1", search, true},
		{"a claim through two proxies", "127.0.0.1", "127.0.0.1, 192.0.2.1, 10.0.0.7", search, true},
		{"this machine", "127.0.0.1", "", search, false},
	} {
		if status := statusFrom(t, site, c.peer, c.forwardedFor, c.target); (status == http.StatusTooManyRequests) != c.limited {
			t.Errorf("%s: status %d", c.about, status)
		}
	}
}

func TestOversizedAndBrokenFormsDoNothing(t *testing.T) {
	t.Parallel()
	admin := sitetest.Serve(t, librarytest.New(t), handlers.Config{}).Admin(t)
	const formType = "application/x-www-form-urlencoded"
	long := strings.Repeat("x", 17<<10)
	expectOnPage(t, admin.Post("/login", url.Values{"name": {long}}), http.StatusRequestEntityTooLarge, "main", "16,384 bytes")
	unannounced := io.MultiReader(strings.NewReader("name=" + strings.Repeat("x", 1<<20)))
	expectOnPage(t, admin.Send(http.MethodPost, "/admin/accounts", formType, unannounced), http.StatusRequestEntityTooLarge, "main", "1,048,576 bytes")
	expectOnPage(t, admin.Send(http.MethodPost, "/admin/accounts", formType, strings.NewReader("name=%z")), http.StatusBadRequest, "main", "did not arrive whole")
}

func TestMetricsDescribeRequestsAndTheLibrary(t *testing.T) {
	t.Parallel()
	site := sitetest.Serve(t, librarytest.Sample(t), handlers.Config{MetricsToken: "sesame"})
	for _, path := range []string{"/books/panama", "/books/paris", "/books/unheard-of", "/unheard-of"} {
		site.Reader(t).Get(path)
	}
	site.Admin(t).Post("/admin/runs", url.Values{"seed": {"2"}})
	if page := sending(site.Reader(t), headers{"Authorization": "Bearer barley"}).Get("/metrics"); !refused(page) {
		t.Errorf("a wrong token got status %d", page.Status)
	}
	metrics := sending(site.Reader(t), headers{"Authorization": "Bearer sesame"}).Open("/metrics").Body
	for _, want := range []string{
		`http_requests_total{code="200",route="/books/{key}"} 2`, `http_requests_total{code="404",route="none"} 1`,
		`http_request_duration_seconds_count{route="/books/{key}"} 3`, "books 30", "untrained_books 0", "database_up 1",
		"model_age_seconds ", "topics ", "run_progress_ratio 0", "jobs{kind=",
	} {
		if !strings.Contains(metrics, "\npolyshelf_"+want) {
			t.Errorf("the metrics lack %s", want)
		}
	}
	if strings.Contains(metrics, "unheard-of") {
		t.Error("a path became a label")
	}
}

func TestWithoutItsDatabaseTheSiteIsHealthyButNotReady(t *testing.T) {
	t.Parallel()
	site := sitetest.Serve(t, librarytest.New(t), handlers.Config{MetricsToken: "sesame", Logger: slog.New(slog.DiscardHandler)})
	probe := sending(site.Reader(t), headers{"Authorization": "Bearer sesame"})
	probe.Open("/readyz")
	site.Library.Store.Close()
	probe.Open("/healthz")
	expectOnPage(t, probe.Get("/readyz"), http.StatusServiceUnavailable, "body", "not ready")
	expectOnPage(t, probe.Get("/metrics"), http.StatusOK, "body", "polyshelf_database_up 0")
}

func TestPagesAreUnavailableWhileTheDatabaseIsAway(t *testing.T) {
	t.Parallel()
	lib, operator := librarytest.New(t), storetest.New(t).Pool()
	var log bytes.Buffer
	site := handlers.New(lib, handlers.Config{Logger: slog.New(slog.NewTextHandler(&log, nil))})
	start := time.Now()
	for _, want := range []int{http.StatusServiceUnavailable, http.StatusOK} {
		_, err := operator.Exec(t.Context(),
			fmt.Sprintf("ALTER DATABASE %q ALLOW_CONNECTIONS %t", lib.Store.Pool().Config().ConnConfig.Database, want == http.StatusOK))
		if err != nil {
			t.Fatal(err)
		}
		lib.Store.Pool().Reset()
		for _, path := range []string{"/", "/books", "/api/v1/books"} {
			if status := statusFrom(t, site, "127.0.0.1", "", path); status != want {
				t.Errorf("%s has status %d, want %d", path, status, want)
			}
		}
	}
	periods := 2 + int(time.Since(start)/(10*time.Second)) // The most that the test can have touched.
	if lines := strings.Count(log.String(), "\n"); lines < 1 || lines > periods {
		t.Errorf("the log is %q", &log)
	}
}

func TestRequestsAreLoggedOnlyOnRequestAndWithoutQueries(t *testing.T) {
	t.Parallel()
	lib := librarytest.New(t)
	for _, wanted := range []bool{false, true} {
		var log bytes.Buffer
		site := handlers.New(lib, handlers.Config{LogRequests: wanted, Logger: slog.New(slog.NewTextHandler(&log, nil))})
		statusFrom(t, site, "127.0.0.1", "192.0.2.1", "/books/lost?q=secret")
		for _, part := range []string{"method=GET path=/books/lost route=/books/{key} status=404", "address=192.0.2.1"} {
			if strings.Contains(log.String(), part) != wanted || strings.Contains(log.String(), "secret") {
				t.Errorf("with logging %t, the log is %q", wanted, &log)
			}
		}
	}
}
