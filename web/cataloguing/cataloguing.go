// Package cataloguing draws the admin's pages for importing, correcting and
// withdrawing books.
package cataloguing

import (
	"fmt"
	"net/url"
	"regexp"
	"strings"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/web"
)

// The values of the parameter "show" that are not statuses.
const (
	Uncatalogued = "uncatalogued"
	Withdrawn    = "withdrawn"
)

// ImportPath is the path of an import's report.
func ImportPath(id model.ImportID) string { return fmt.Sprint("/admin/imports/", id) }

// BookPath is the path at which a book is corrected.
func BookPath(key string) string { return "/admin/books/" + url.PathEscape(key) }

// ImportForms is what was typed into the form that has been refused, and why it was.
type ImportForms struct {
	Origin                  model.Origin
	Subject, Limit, Problem string
}

// typed returns what was typed into the form for an origin.
func (f ImportForms) typed(origin model.Origin) ImportForms {
	if f.Origin != origin {
		return ImportForms{Limit: "100"}
	}
	return f
}

// Entry is a book as its correction page shows it.
type Entry struct {
	Book                        *model.Book
	Withdrawn, Corrected, Saved bool
	// Form holds the values shown, Imported those of the imported record, and
	// Problems what is wrong with each value.
	Form, Imported, Problems model.RecordForm
	History                  []model.Amendment
}

// hint explains a field, and recalls the imported value where that differs.
func hint(advice, value, imported string) string {
	switch imported {
	case value:
		return advice
	case "":
		return advice + " The imported record has none."
	}
	return advice + " Imported as: " + strings.ReplaceAll(imported, "\n", "; ")
}

var originNames = map[model.Origin]string{
	model.OriginUpload: "Upload", model.OriginArchive: "Internet Archive", model.OriginOAI: "OAI-PMH harvest",
}

func stateOf(i *model.Import) (web.Tone, string) {
	switch {
	case i.State == model.ImportRunning:
		return web.Neutral, "Running"
	case i.State == model.ImportFailed:
		return web.Bad, "Failed"
	case i.State == model.ImportCancelled:
		return web.Warn, "Stopped"
	case i.Request.DryRun:
		return web.Neutral, "Dry run"
	}
	return web.Good, "Imported"
}

var statusTones = map[model.Status]web.Tone{
	model.Added: web.Good, model.Updated: web.Good, model.Paired: web.Good,
	model.Unchanged: web.Neutral, model.Waiting: web.Warn, model.Skipped: web.Bad,
}

func outcomeFilters(tally model.Tally) []web.Option {
	options := []web.Option{{Label: "All"}}
	for _, status := range model.Statuses {
		if tally[status] > 0 {
			options = append(options, web.Option{Value: string(status), Label: web.Number(tally[status]) + " " + string(status)})
		}
	}
	return append(options, web.Option{Value: Uncatalogued, Label: "Without a record"})
}

func particulars(o model.Outcome) string {
	if o.Pages == 0 {
		return o.Key
	}
	return o.Key + " · " + o.Extent()
}

// uploadFolder matches the part of an uploaded file's source that its sender never saw.
var uploadFolder = regexp.MustCompile(`^upload:\d+/`)

func fileName(source string) string { return uploadFolder.ReplaceAllString(source, "") }

var paginations = map[model.Pagination]string{
	model.PagesPrinted:   "as printed",
	model.PagesRecovered: "recovered from running heads",
	model.PagesInvented:  "cut by Polyshelf, since the file marks none",
}
