// Package sitetest serves a library to tests, and reads its pages as parsed HTML.
package sitetest

import (
	"bytes"
	"cmp"
	"io"
	"log/slog"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"

	"github.com/polyshelf/polyshelf/handlers"
	"github.com/polyshelf/polyshelf/library"
	"github.com/polyshelf/polyshelf/library/librarytest"
)

// Patience bounds a wait for something that should happen. It is long, so that only a
// fault exhausts it, and never a busy machine.
const Patience = 5 * time.Minute

// Site is a running site. It stops when its test ends.
type Site struct {
	// URL is the scheme and host, without any base path.
	URL     string
	Library *library.Library
}

// Sample serves a fresh copy of the sample library, imported and trained.
func Sample(t testing.TB) *Site {
	t.Helper()
	return Serve(t, librarytest.Sample(t), handlers.Config{Sample: true})
}

// Serve serves any library.
func Serve(t testing.TB, lib *library.Library, config handlers.Config) *Site {
	config.Logger = cmp.Or(config.Logger, slog.New(slog.NewTextHandler(t.Output(), nil)))
	server := httptest.NewServer(handlers.New(lib, config))
	t.Cleanup(server.Close)
	return &Site{URL: server.URL, Library: lib}
}

// Client is one visitor. It keeps cookies and follows redirects.
type Client struct {
	HTTP *http.Client
	t    testing.TB
	site *Site
}

// Reader returns a visitor who has not signed in.
func (s *Site) Reader(t testing.TB) *Client {
	jar, _ := cookiejar.New(nil) // It never fails.
	return &Client{HTTP: &http.Client{Jar: jar}, t: t, site: s}
}

// Page is a response, with its body parsed as HTML.
type Page struct {
	*goquery.Document
	Status int
	Header http.Header
	Body   string
	// Path is the path and query that were reached after any redirects.
	Path string
}

// Get fetches a path, whatever its status.
func (c *Client) Get(path string) *Page {
	c.t.Helper()
	return c.Send(http.MethodGet, path, "", nil)
}

// Open fetches a path, and ends the test unless its status is 200.
func (c *Client) Open(path string) *Page {
	c.t.Helper()
	page := c.Get(path)
	if page.Status != http.StatusOK {
		c.t.Fatalf("GET %s: status %d: %s", path, page.Status, page.Words("main"))
	}
	return page
}

// Follow opens the first link on a page that matches a selector.
func (c *Client) Follow(page *Page, selector string) *Page {
	c.t.Helper()
	href, ok := page.Find(selector).Attr("href")
	if !ok {
		c.t.Fatalf("%s has no link that matches %s", page.Path, selector)
	}
	return c.Open(href)
}

// Post submits a form.
func (c *Client) Post(path string, form url.Values) *Page {
	c.t.Helper()
	return c.Send(http.MethodPost, path, "application/x-www-form-urlencoded", strings.NewReader(form.Encode()))
}

// Send makes any request.
func (c *Client) Send(method, path, mediaType string, body io.Reader) *Page {
	c.t.Helper()
	check := func(err error) {
		c.t.Helper()
		if err != nil {
			c.t.Fatalf("%s %s: %v", method, path, err)
		}
	}
	request, err := http.NewRequestWithContext(c.t.Context(), method, c.site.URL+path, body)
	check(err)
	if mediaType != "" {
		request.Header.Set("Content-Type", mediaType)
	}
	response, err := c.HTTP.Do(request)
	check(err)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	check(err)
	document, err := goquery.NewDocumentFromReader(bytes.NewReader(data))
	check(err)
	return &Page{document, response.StatusCode, response.Header, string(data), response.Request.URL.RequestURI()}
}

// Texts returns the text of each element that matches a selector, with single spaces.
func (p *Page) Texts(selector string) []string {
	return p.Find(selector).Map(func(_ int, s *goquery.Selection) string {
		return strings.Join(strings.Fields(s.Text()), " ")
	})
}

// Words joins the [Page.Texts] of a selector.
func (p *Page) Words(selector string) string { return strings.Join(p.Texts(selector), " ") }
