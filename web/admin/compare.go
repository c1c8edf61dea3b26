package admin

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/a-h/templ"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/changes"
	"github.com/polyshelf/polyshelf/web"
	"github.com/polyshelf/polyshelf/web/sheet"
)

type comparisonTables struct {
	quality, undecided, carried *sheet.Table
	// fates has a table for each thing that can become of a topic.
	fates []*sheet.Table
}

// Compare sets a run's model beside the one that it would replace, or has replaced.
func Compare(r *model.Run, c *changes.Comparison) sheet.Page {
	edits := sheet.Words("Edits", func(c changes.Change) sheet.Cell { return sheet.Text(describeEdits(c.Edits)) })
	decision := sheet.Control("Decide", func(c changes.Change) templ.Component {
		if !r.Live {
			return templ.NopComponent
		}
		return editDecision(r.ID, c)
	})
	t := comparisonTables{
		quality:   qualityTable(c.Before, c.After),
		undecided: changeTable("undecided", "Edits that need a decision", c.Undecided, edits, decision),
		carried:   changeTable("carried", "Edits that carry over", c.Carried, edits),
		fates: []*sheet.Table{
			changeTable("split", "Split into several", c.Split),
			changeTable("merged", "Merged into another", c.Merged),
			changeTable("retired", "Retired", c.Retired),
			sheet.New("new", "New", 0, c.New, sheet.Words("Topic", func(t *model.Topic) sheet.Cell { return topicCell(t, t.Name) })),
			changeTable("kept", "Kept", c.Kept),
		},
	}
	return sheet.NewPage(comparePage(r, c, t), append(t.fates, t.quality, t.undecided, t.carried)...)
}

func qualityTable(before, after changes.Figures) *sheet.Table {
	type measure struct {
		label string
		of    func(changes.Figures) sheet.Cell
	}
	return sheet.New("quality", "Quality of the two models", 0, []measure{
		{"Topics fit to show", func(f changes.Figures) sheet.Cell { return sheet.Count(f.Sound) }},
		{"Topics hidden for a flaw", func(f changes.Figures) sheet.Cell { return sheet.Count(f.Flawed) }},
		{"Coherence: how often a topic’s words share a page (−1 to 1)", func(f changes.Figures) sheet.Cell { return sheet.Decimal(f.Coherence, 3) }},
		{"Exclusivity: how far its words are its own (0 to 1)", func(f changes.Figures) sheet.Cell { return sheet.Decimal(f.Exclusivity, 3) }},
		{"Works that treat a topic", func(f changes.Figures) sheet.Cell { return sheet.Decimal(f.Works, 1) }},
	},
		sheet.Words("Measure", func(m measure) sheet.Cell { return sheet.Text(m.label) }),
		sheet.Figure("Before", func(m measure) sheet.Cell { return m.of(before) }),
		sheet.Figure("After", func(m measure) sheet.Cell { return m.of(after) }),
	)
}

// changeTable lists topics with their successors, before any further columns.
func changeTable(id, caption string, list []changes.Change, further ...sheet.Column[changes.Change]) *sheet.Table {
	return sheet.New(id, caption, 0, list, append([]sheet.Column[changes.Change]{
		sheet.Extra("ID", func(c changes.Change) string { return fmt.Sprint(c.Topic.ID) }),
		sheet.Words("Topic", func(c changes.Change) sheet.Cell { return topicCell(c.Topic, cmp.Or(c.Edits.Name, c.Topic.Name)) }),
		sheet.Words("Becomes", func(c changes.Change) sheet.Cell {
			names := web.Each(c.Successors, func(t *model.Topic) string { return t.Name })
			return sheet.Cell{Text: strings.Join(names, " | "), Body: successors(c.Successors)}
		}),
	}, further...)...)
}

func topicCell(t *model.Topic, name string) sheet.Cell {
	return sheet.Cell{Text: name, Body: topicSummary(t, name)}
}

func describeEdits(e model.TopicEdits) string {
	var edits []string
	if e.Name != "" {
		edits = append(edits, "renamed “"+e.Name+"”")
	}
	if e.ScopeNote != "" {
		edits = append(edits, "scope note “"+e.ScopeNote+"”")
	}
	if e.Visibility != model.VisibilityAuto {
		edits = append(edits, string(e.Visibility))
	}
	if e.MergedInto != 0 {
		edits = append(edits, fmt.Sprint("merged into topic ", e.MergedInto))
	}
	for _, heading := range e.Headings {
		edits = append(edits, "linked to “"+heading+"”")
	}
	return strings.Join(edits, "; ")
}
