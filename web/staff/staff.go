// Package staff draws the librarians' workbench.
package staff

import (
	"context"
	"net/url"
	"strconv"
	"strings"
	"time"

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

// The columns of a table, by role.

func words[T any](label string, cell func(T) sheet.Cell) sheet.Column[T] {
	return sheet.Column[T]{Label: label, Cell: cell}
}

func figure[T any](label string, cell func(T) sheet.Cell) sheet.Column[T] {
	return sheet.Column[T]{Label: label, Role: sheet.Numeric, Cell: cell}
}

func extra[T any](label string, value func(T) string) sheet.Column[T] {
	return sheet.Column[T]{Label: label, Role: sheet.Extra, Cell: func(row T) sheet.Cell { return sheet.Cell{Text: value(row)} }}
}

func control[T any](label string, body func(T) templ.Component) sheet.Column[T] {
	return sheet.Column[T]{Label: label, Role: sheet.Control, Cell: func(row T) sheet.Cell { return sheet.Cell{Body: body(row)} }}
}

// The cells that many tables have.

func plain(text string) sheet.Cell { return sheet.Cell{Text: text} }

func topicCell(t *collection.Topic) sheet.Cell {
	c := sheet.Cell{Text: t.Name, Path: TopicPath(t), Note: web.Words(t.Words, 8)}
	if t.Hidden {
		c.Note = "Hidden · " + c.Note
	}
	return c
}

func bookCell(b *collection.Book) sheet.Cell {
	var byline []string
	if len(b.Authors) > 0 {
		byline = append(byline, web.AuthorName(b.Authors[0]))
	}
	if b.Year != 0 {
		byline = append(byline, strconv.Itoa(b.Year))
	}
	return sheet.Cell{Text: web.Title(b.Title), Path: web.BookPath(b), Note: strings.Join(byline, " · ")}
}

func headingCell(s *collection.Subject, scope affinity.Scope) sheet.Cell {
	link := sheet.Cell{Text: web.HeadingName(s.Heading), Path: headingPath(s, scope)}
	return sheet.Cell{Text: s.String(), Body: link.Draw()}
}

// listCell shows some cells one under another.
func listCell(cells []sheet.Cell) sheet.Cell {
	return sheet.Cell{Text: strings.Join(each(cells, func(c sheet.Cell) string { return c.Text }), " | "), Body: cellList(cells)}
}

func headingsCell(b *collection.Book) sheet.Cell {
	return listCell(each(b.Subjects, func(s *collection.Subject) sheet.Cell { return headingCell(s, affinity.Exact) }))
}

func topicsCell(topics []*collection.Topic) sheet.Cell {
	return listCell(each(topics, func(t *collection.Topic) sheet.Cell { return plain(t.Name).To(TopicPath(t)) }))
}

// mainTopicsCell lists a book's three largest visible topics.
func mainTopicsCell(b *collection.Book) sheet.Cell {
	return topicsCell(each(b.MainTopics(3), func(h *collection.Holding) *collection.Topic { return h.Topic }))
}

// passageCell opens a book where a topic is strongest.
func passageCell(h *collection.Holding) sheet.Cell {
	if h == nil || h.Best.Peak == 0 {
		return sheet.Cell{}
	}
	return plain(web.PageRange(h.Best.First, h.Best.Last)).To(web.PassagePath(h))
}

func whenCell(e *curation.Edit) sheet.Cell {
	return sheet.Cell{Text: e.When.UTC().Format(time.RFC3339), Number: float64(e.ID), Body: moment(e.When)}
}

func joinNames(topics []*collection.Topic) string {
	return strings.Join(each(topics, func(t *collection.Topic) string { return t.Name }), " + ")
}
