// Package staff draws the librarians' workbench.
package staff

import (
	"net/url"
	"strconv"

	"github.com/polyshelf/polyshelf/model/affinity"
	"github.com/polyshelf/polyshelf/model/audit"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/curation"
	"github.com/polyshelf/polyshelf/web"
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

// TopicPath is the path of the workbench's page on a topic.
func TopicPath(t *collection.Topic) string { return "/staff" + web.TopicPath(t) }

func suggestionsPath(b *collection.Book) string { return "/staff/suggestions/" + url.PathEscape(b.Key) }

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
		return b.Audit.GapsWithForms
	}
	return b.Audit.Gaps
}

// tab is a choice that shows the length of its list.
func tab(value, label string, n int) web.Option {
	return web.Option{Value: value, Label: label + " (" + web.Number(n) + ")"}
}
