package handlers_test

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/go-chi/chi/v5"

	"github.com/polyshelf/polyshelf/handlers"
	"github.com/polyshelf/polyshelf/handlers/sitetest"
	"github.com/polyshelf/polyshelf/library/librarytest"
	"github.com/polyshelf/polyshelf/model"
)

// stranger stands for a visitor who has no account.
const stranger model.Role = ""

// headers adds itself to every request.
type headers map[string]string

func (h headers) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	for name, value := range h {
		r.Header.Set(name, value)
	}
	return http.DefaultTransport.RoundTrip(r)
}

// sending makes a client send some headers, and stop at the first response.
func sending(c *sitetest.Client, h headers) *sitetest.Client {
	c.HTTP.Transport = h
	c.HTTP.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return c
}

func basic(name, password string) headers {
	r := http.Request{Header: http.Header{}}
	r.SetBasicAuth(name, password)
	return headers{"Authorization": r.Header.Get("Authorization")}
}

// route is a request that reaches one of the site's routes.
type route struct{ method, path string }

// everyRoute reads real things and posts to things that do not exist.
func everyRoute(t *testing.T, site *sitetest.Site) []route {
	var routes []route
	choice, parameter := regexp.MustCompile(`\{\w+:([\w.]+)\|.*?\}`), regexp.MustCompile(`\{.*?\}|\*`)
	err := chi.Walk(handlers.Routes(site.Library), func(method, pattern string, _ http.Handler, _ ...func(http.Handler) http.Handler) error {
		path, value := choice.ReplaceAllString(pattern, "$1"), "0"
		if method == http.MethodGet {
			path, value = strings.ReplaceAll(path, "{key}", "panama"), "1"
		}
		routes = append(routes, route{method, parameter.ReplaceAllString(path, value)})
		return nil
	})
	if err != nil || len(routes) < 50 {
		t.Fatalf("found %d routes: %v", len(routes), err)
	}
	return routes
}

// leastRole is the policy, written apart from the guards that carry it out.
func leastRole(path string, private bool) model.Role {
	switch area := strings.Split(path, "/")[1]; area {
	case "admin", "metrics":
		return model.RoleAdmin
	case "staff":
		return model.RoleLibrarian
	case "account":
		return model.RoleReader
	case "login", "logout", "setup", "static", "healthz", "readyz":
		return stranger
	}
	if private {
		return model.RoleReader
	}
	return stranger
}

func refused(page *sitetest.Page) bool {
	return page.Status == http.StatusUnauthorized || page.Status == http.StatusForbidden ||
		strings.HasPrefix(page.Header.Get("Location"), "/login")
}

func TestEveryRouteWithEveryRole(t *testing.T) {
	t.Parallel()
	lib := librarytest.Sample(t)
	for _, private := range []bool{false, true} {
		site := sitetest.Serve(t, lib, handlers.Config{Private: private})
		for _, role := range append([]model.Role{stranger}, model.Roles...) {
			t.Run(fmt.Sprintf("private=%t/%s", private, cmp.Or(role, "stranger")), func(t *testing.T) {
				visit := func() *sitetest.Client {
					if role == stranger {
						return sending(site.Reader(t), headers{"Accept": "text/html"})
					}
					return sending(site.SignedIn(t, role), headers{"Accept": "text/html"})
				}
				c := visit()
				for _, r := range everyRoute(t, site) {
					page, least := c.Send(r.method, r.path, "", nil), leastRole(r.path, private)
					if refused(page) == role.Covers(least) || page.Status >= 500 {
						t.Errorf("%v is for %q and up, but gave status %d", r, least, page.Status)
					}
					if !strings.Contains(page.Header.Get("Content-Security-Policy"), "default-src 'none'") {
						t.Errorf("%v has no strict content policy", r)
					}
					personal := (role != stranger || least != stranger) && !strings.HasPrefix(r.path, "/static/")
					if caching := page.Header.Get("Cache-Control"); personal && !strings.Contains(caching, "no-store") {
						t.Errorf("%v may be cached: %q", r, caching)
					}
					if r.path == "/logout" || r.path == "/account/sign-out" {
						c = visit()
					}
				}
			})
		}
	}
}

func TestFormsFromOtherSitesAreRefused(t *testing.T) {
	t.Parallel()
	site := sitetest.Serve(t, librarytest.New(t), handlers.Config{Origin: "https://books.example"})
	admin := site.Admin(t)
	for _, h := range []headers{{"Sec-Fetch-Site": "cross-site"}, {"Sec-Fetch-Site": "same-site"}, {"Origin": "https://other.example"}} {
		for _, r := range everyRoute(t, site) {
			if r.method != http.MethodGet {
				expectOnPage(t, sending(admin, h).Send(r.method, r.path, "", nil), http.StatusForbidden, "body", "another site")
			}
		}
	}
	// A proxy may change the Host header, so the public address is trusted by name.
	if page := sending(admin, headers{"Origin": "https://books.example"}).Post("/logout", nil); page.Status != http.StatusSeeOther {
		t.Errorf("the site's own form got status %d", page.Status)
	}
}

func TestProgramsReadAPrivateLibraryByBasic(t *testing.T) {
	t.Parallel()
	site := sitetest.Serve(t, librarytest.Sample(t), handlers.Config{Private: true})
	const text = "/books/panama/text.txt"
	name := site.Account(t, model.RoleAdmin)
	for _, h := range []headers{nil, basic(name, "not the password"), basic("nobody", sitetest.Password), basic("\x00", "")} {
		page := sending(site.Reader(t), h).Get(text)
		if page.Status != http.StatusUnauthorized || !strings.HasPrefix(page.Header.Get("WWW-Authenticate"), "Basic ") {
			t.Errorf("%v: status %d, headers %v", h, page.Status, page.Header)
		}
	}
	if page := site.Reader(t).Get("/api/v1/books"); page.Status != http.StatusUnauthorized || page.Header.Get("Content-Type") != "application/json" {
		t.Errorf("the API refused a stranger with status %d and %q", page.Status, page.Body)
	}
	program := sending(site.Reader(t), basic(name, sitetest.Password))
	if page := program.Open(text); !strings.Contains(page.Body, "canal") || page.Header.Get("Cache-Control") != "no-store" {
		t.Errorf("got headers %v and %.80q", page.Header, page.Body)
	}
	if !refused(program.Get("/admin")) {
		t.Error("Basic should only read")
	}
	site.Admin(t).Post("/admin/accounts/password", url.Values{"name": {name}, "password": {"another good phrase"}, "again": {"another good phrase"}})
	if !refused(program.Get(text)) {
		t.Error("the old password still works")
	}
}
