// Package web holds the layout, components and charts that all pages share. Its
// subpackages hold the pages of each area. Nothing here does I/O.
package web

import (
	"context"
	"net/url"

	"github.com/a-h/templ"
)

// Frame is what surrounds every page of one request.
type Frame struct {
	// Name is the library's own name.
	Name string
	// BasePath is the prefix of every link: empty, or like "/library".
	BasePath string
	// Origin is the scheme and host by which the site was reached.
	Origin string
	// Path and Query are the request's, without the base path.
	Path  string
	Query url.Values
	// Sample marks the model-written sample library.
	Sample bool
	// Untrained marks a library that has books but no topics, and Training one
	// that is learning its first.
	Untrained, Training bool
	// Preview marks pages drawn from a model that is not published.
	Preview bool
	Viewer  Viewer
}

// Viewer is whoever asked for a page. The zero value is a reader.
type Viewer struct {
	Name string
	// Librarian is also true of administrators.
	Librarian, Admin bool
}

// Page describes one page to the layout.
type Page struct {
	Title       string
	Description string
	// Search fills the masthead's search box. OwnSearch leaves the box out, for
	// a page that has a larger one.
	Search    string
	OwnSearch bool
	// NoIndex asks search engines to pass over the page.
	NoIndex bool
	// Head is added to the document's head.
	Head templ.Component
}

type frameKey struct{}

// WithFrame returns a context in which pages can be rendered.
func WithFrame(ctx context.Context, f *Frame) context.Context {
	return context.WithValue(ctx, frameKey{}, f)
}

// FrameOf returns the context's frame, or an empty one.
func FrameOf(ctx context.Context) *Frame {
	if f, ok := ctx.Value(frameKey{}).(*Frame); ok {
		return f
	}
	return &Frame{}
}
