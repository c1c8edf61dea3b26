package admin

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/web"
	"github.com/polyshelf/polyshelf/web/sheet"
)

// Uncatalogued is the value of the parameter "show" that lists the books without a record.
const Uncatalogued = "uncatalogued"

// ImportPath is the path of an import's report.
func ImportPath(id model.ImportID) string { return fmt.Sprint("/admin/imports/", id) }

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

// Imports offers the ways to import, above the latest imports.
func Imports(forms ImportForms, imports []*model.Import) sheet.Page {
	t := sheet.New("imports", "Imports, newest first", pageSize, imports,
		sheet.Words("Started", func(i *model.Import) sheet.Cell { return sheet.Moment(i.Created) }),
		sheet.Words("What", func(i *model.Import) sheet.Cell {
			return titleCell(originNames[i.Request.Origin]+": "+i.Request.Subject, ImportPath(i.ID))
		}),
		sheet.Words("State", func(i *model.Import) sheet.Cell { return sheet.Badge(importStatus(i)) }),
		sheet.Words("Result", func(i *model.Import) sheet.Cell {
			if len(i.Tally) == 0 {
				return sheet.Cell{}
			}
			return sheet.Text(i.Tally.String())
		}),
	)
	return sheet.NewPage(importsPage(forms, t), t)
}

// Import shows an import's progress, and then its outcomes.
func Import(i *model.Import, outcomes []model.Outcome) sheet.Page {
	t := sheet.New("outcomes", "The outcome for each item", pageSize, outcomes,
		sheet.Words("Outcome", func(o model.Outcome) sheet.Cell { return sheet.Badge(statusTones[o.Status], string(o.Status)) }),
		sheet.Words("File", fileCell),
		sheet.Extra("Key", func(o model.Outcome) string { return o.Key }),
		sheet.Words("Book", func(o model.Outcome) sheet.Cell { return outcomeBookCell(o, !i.Request.DryRun) }),
		sheet.Words("Notes", func(o model.Outcome) sheet.Cell { return sheet.Text(strings.Join(o.Notes, "; ")) }),
	)
	return sheet.NewPage(importPage(i, t), t)
}

// outcomeBookCell links to an outcome's book if it was stored.
func outcomeBookCell(o model.Outcome, stored bool) sheet.Cell {
	path := ""
	if stored && o.Key != "" && o.Status != model.Waiting {
		path = EntryPath(o.Key)
	}
	c := titleCell(o.Title, path)
	c.Note = o.Key
	if o.Pages > 0 {
		c.Note += " · " + o.Extent()
	}
	return c
}

// Unmatched lists the records that describe no book.
func Unmatched(records []model.Outcome) sheet.Page {
	t := sheet.New("records", "Unmatched records", pageSize, records,
		sheet.Words("Key", func(o model.Outcome) sheet.Cell { return sheet.Text(o.Key) }),
		sheet.Words("Title", func(o model.Outcome) sheet.Cell { return titleCell(o.Title, "") }),
		sheet.Words("From", fileCell),
	)
	return sheet.NewPage(unmatchedPage(t), t)
}

var originNames = map[model.Origin]string{
	model.OriginUpload: "Upload", model.OriginArchive: "Internet Archive", model.OriginOAI: "OAI-PMH harvest",
}

func importStatus(i *model.Import) (web.Tone, string) {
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

// uploadFolder matches the part of an uploaded file's source that its sender never saw.
var uploadFolder = regexp.MustCompile(`^upload:\d+/`)

func fileCell(o model.Outcome) sheet.Cell {
	return sheet.Text(uploadFolder.ReplaceAllString(o.Source, ""))
}
