package web

import (
	"context"
	"net/url"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"github.com/polyshelf/polyshelf/model/collection"
)

// URL turns a path within the site into a link. Every link, form action and
// redirect goes through it, so that the site can stand under a base path.
func URL(ctx context.Context, path string) templ.SafeURL {
	return templ.SafeURL(FrameOf(ctx).BasePath + path)
}

// AbsoluteURL is [URL] with the scheme and host, for citations and feeds.
func AbsoluteURL(ctx context.Context, path string) string {
	return FrameOf(ctx).Origin + string(URL(ctx, path))
}

// With sets query parameters, given as names and values in turn, on a path. An
// empty value removes its parameter.
func With(path string, pairs ...string) string {
	path, raw, _ := strings.Cut(path, "?")
	query, _ := url.ParseQuery(raw) // Malformed parameters are dropped.
	for i := 0; i+1 < len(pairs); i += 2 {
		query.Del(pairs[i])
		if pairs[i+1] != "" {
			query.Set(pairs[i], pairs[i+1])
		}
	}
	if len(query) == 0 {
		return path
	}
	return path + "?" + query.Encode()
}

// Here is the present path and query, changed as by [With]. It returns to the
// first page of a list unless the change names another, and drops "done", which reports
// a form's success only once.
func Here(ctx context.Context, pairs ...string) string {
	f := FrameOf(ctx)
	here := url.URL{Path: f.Path, RawQuery: f.Query.Encode()}
	return With(here.String(), append([]string{"page", "", "done", ""}, pairs...)...)
}

// BookPath is the path of a book's page.
func BookPath(b *collection.Book) string { return "/books/" + url.PathEscape(b.Key) }

// PagePath is the path of one page of a book, counting from 1.
func PagePath(b *collection.Book, page int) string {
	return BookPath(b) + "/pages/" + strconv.Itoa(page)
}

// TopicPagePath is [PagePath] with a topic's words highlighted.
func TopicPagePath(b *collection.Book, page int, t *collection.Topic) string {
	return PagePath(b, page) + "?topic=" + TopicParam(t)
}

// PassagePath opens a book where a topic is strongest. A book that cannot be
// read opens at its own page.
func PassagePath(h *collection.Holding) string {
	if !Readable(h.Book) || h.Best.Peak == 0 {
		return BookPath(h.Book)
	}
	return TopicPagePath(h.Book, int(h.Best.Peak), h.Topic)
}

// Readable reports whether a book has pages that can be shown.
func Readable(b *collection.Book) bool { return b.Pages > 0 && !b.CountsOnly }

// TopicParam is a topic's ID as it stands in a URL.
func TopicParam(t *collection.Topic) string { return strconv.Itoa(int(t.ID)) }

// TopicPath is the path of a topic's page.
func TopicPath(t *collection.Topic) string { return "/topics/" + TopicParam(t) }

// SubjectPath is the path of a subject heading's page.
func SubjectPath(s *collection.Subject) string { return "/subjects/" + url.PathEscape(s.ID) }

// AuthorPath is the path of an author's page.
func AuthorPath(a *collection.Author) string { return "/authors/" + url.PathEscape(a.ID) }

// TextPath is the path of a readable book's whole text.
func TextPath(b *collection.Book) string { return BookPath(b) + "/text.txt" }

// MatchPath opens a page of a book at the first match of some words.
func MatchPath(b *collection.Book, page int, words string) string {
	return With(PagePath(b, page), "q", words) + "#match"
}

// InsidePath is the path of a search inside one book.
func InsidePath(b *collection.Book, words string) string {
	return With(BookPath(b)+"/search", "q", words)
}
