// Package staff draws the librarians' workbench.
package staff

import (
	"context"
	"net/url"
	"strconv"

	"github.com/a-h/templ"

	"github.com/polyshelf/polyshelf/model/affinity"
	"github.com/polyshelf/polyshelf/model/audit"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/curation"
	"github.com/polyshelf/polyshelf/web"
	"github.com/polyshelf/polyshelf/web/sheet"
)

// The lengths of a page of a table, and of one whose rows each need a decision.
const (
	pageSize  = 50
	queueSize = 20
)

// Bench is what every page is drawn from.
type Bench struct {
	Snapshot *collection.Snapshot
	Audit    *audit.Audit
	Log      *curation.Log
	// Done holds the edits that the librarian has just made.
	Done []*curation.Edit
	// Scope says whether headings count in full or by their main terms, and Forms
	// whether those of form and genre count at all.
	Scope affinity.Scope
	Forms bool
	// Show is the tab that is asked for, and Filter the words that narrow its list.
	Show, Filter string
}

// Page is a page with its tables, any of which may be sent as CSV in its place.
type Page struct {
	templ.Component
	Tables []*sheet.Table
}

func page(body templ.Component, tables ...*sheet.Table) Page { return Page{body, tables} }

// TopicPath is the path of the workbench's page on a topic.
func TopicPath(t *collection.Topic) string { return "/staff" + web.TopicPath(t) }

func cataloguingPath(b *collection.Book) string { return "/staff/suggestions/" + url.PathEscape(b.Key) }

func headingPath(s *collection.Subject, scope affinity.Scope) string {
	path := "/staff/headings/" + url.PathEscape(s.ID)
	if scope == affinity.WithSubdivisions {
		return web.With(path, "scope", "main")
	}
	return path
}

// cellPath leads to the books behind one of the counts of a match.
func cellPath(s *collection.Subject, scope affinity.Scope, t *collection.Topic, cell string) string {
	return web.With(headingPath(s, scope), "topic", web.TopicParam(t), "show", cell)
}

// here is the present page, for a form to return to.
func here(ctx context.Context) string {
	return web.Here(ctx, "page", web.FrameOf(ctx).Query.Get("page"), "done", "")
}

func editParam(e *curation.Edit) string { return strconv.FormatInt(int64(e.ID), 10) }

func (b Bench) coverage() []audit.Coverage {
	all := b.Audit.HeadingCoverage
	if b.Scope == affinity.WithSubdivisions {
		all = b.Audit.MainTermCoverage
	}
	if b.Forms {
		return all()
	}
	return audit.WithoutForms(all())
}

func (b Bench) gaps() audit.Gaps {
	if b.Forms {
		return b.Audit.WithForms
	}
	return b.Audit.Subjects
}

// where returns a new list of the items that pass a test.
func where[T any](list []T, keep func(T) bool) []T {
	var kept []T
	for _, item := range list {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// each returns what a function makes of each item.
func each[T, U any](list []T, f func(T) U) []U {
	made := make([]U, len(list))
	for i, item := range list {
		made[i] = f(item)
	}
	return made
}

// tab is a choice that shows the length of its list.
func tab(value, label string, n int) web.Option {
	return web.Option{Value: value, Label: label + " (" + web.Number(n) + ")"}
}
