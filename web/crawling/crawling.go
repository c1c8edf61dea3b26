// Package crawling tells search engines which of the site's pages to visit.
package crawling

import (
	"context"
	"encoding/xml"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/web"
)

// SitemapPath is the path of the sitemap, or of the index of its parts.
const SitemapPath = "/sitemap.xml"

const (
	namespace = "http://www.sitemaps.org/schemas/sitemap/0.9"
	// maxURLs is the most that the protocol allows in one file.
	maxURLs = 50_000
)

// closed are the paths that crawlers are asked to keep out of. The first covers every
// filter, order and highlight, whose combinations have no end.
var closed = []string{
	"/*?", "/search", "/books/*/search", "/books/*/topics/", "/books/*/citation.", "/books/*/text.txt", "/topics/*/compare",
	"/analyse", "/api/", "/opds", "/staff", "/admin", "/account", "/login",
}

// Robots returns robots.txt.
func Robots(ctx context.Context) []byte {
	file := []byte("User-agent: *\n")
	for _, path := range closed {
		file = fmt.Appendf(file, "Disallow: %s\n", web.URL(ctx, path))
	}
	return fmt.Appendf(file, "\nSitemap: %s\n", web.AbsoluteURL(ctx, SitemapPath))
}

// Sitemap lists the pages that are worth finding, in parts that each fit one file.
type Sitemap [][]page

type page struct {
	path    string
	changed time.Time // Zero if unknown.
}

// NewSitemap lists a snapshot's books, visible topics, subjects and authors.
func NewSitemap(s *collection.Snapshot) Sitemap {
	pages := []page{{path: "/"}, {path: "/topics"}, {path: "/books"}, {path: "/subjects"}, {path: "/authors"}}
	for _, b := range s.Books {
		pages = append(pages, page{web.BookPath(b), b.Updated})
	}
	for _, t := range s.Topics {
		if !t.Hidden {
			pages = append(pages, page{path: web.TopicPath(t)})
		}
	}
	for _, subject := range s.Subjects {
		pages = append(pages, page{path: web.SubjectPath(subject)})
	}
	for _, author := range s.Authors {
		pages = append(pages, page{path: web.AuthorPath(author)})
	}
	return slices.Collect(slices.Chunk(pages, maxURLs))
}

// File is a list of pages, or an index of such lists.
type File struct {
	XMLName xml.Name
	Pages   []location `xml:"url"`
	Parts   []location `xml:"sitemap"`
}

type location struct {
	URL     string `xml:"loc"`
	Changed string `xml:"lastmod,omitempty"`
}

// Root returns the file at [SitemapPath]: the only part, or else an index.
func (s Sitemap) Root(ctx context.Context) *File {
	if len(s) == 1 {
		return s.Part(ctx, 1)
	}
	index := &File{XMLName: xml.Name{Space: namespace, Local: "sitemapindex"}}
	for i := range s {
		// A part may list only what is in or below its own folder.
		index.Parts = append(index.Parts, location{URL: web.AbsoluteURL(ctx, "/sitemap-"+strconv.Itoa(i+1)+".xml")})
	}
	return index
}

// Part returns a part, counting from 1, or nil if there is none such.
func (s Sitemap) Part(ctx context.Context, n int) *File {
	if n < 1 || n > len(s) {
		return nil
	}
	part := &File{XMLName: xml.Name{Space: namespace, Local: "urlset"}, Pages: make([]location, len(s[n-1]))}
	for i, p := range s[n-1] {
		part.Pages[i].URL = web.AbsoluteURL(ctx, p.path)
		if !p.changed.IsZero() {
			part.Pages[i].Changed = p.changed.UTC().Format(time.DateOnly)
		}
	}
	return part
}
