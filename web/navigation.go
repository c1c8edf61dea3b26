package web

import (
	"context"
	"slices"
	"strings"
)

// Link is an entry in a menu or a row of tabs.
type Link struct {
	Label, Path string
	Current     bool
}

// Option is one of several choices.
type Option struct{ Value, Label string }

var (
	siteMenu = []Option{
		{"/topics", "Topics"}, {"/books", "Books"}, {"/authors", "Authors"}, {"/subjects", "Subjects"},
	}
	footerMenu = []Option{{"/analyse", "Analyse my text"}, {"/opds", "OPDS catalogue"}, {"/staff", "Staff"}}
	staffMenu  = []Option{
		{"/staff", "Overview"}, {"/staff/topics", "Topics"}, {"/staff/headings", "Headings"}, {"/staff/gaps", "Gaps"},
		{"/staff/suggestions", "Suggestions"}, {"/staff/editions", "Editions"}, {"/staff/quality", "Quality"}, {"/staff/log", "Log"},
	}
	adminMenu = []Option{
		{"/admin", "Overview"}, {"/admin/runs", "Runs"}, {"/admin/imports", "Imports"}, {"/admin/books", "Books"},
		{"/admin/accounts", "Accounts"},
	}
)

// mainMenu adds to the site's menu the areas that the viewer may enter.
func mainMenu(ctx context.Context) []Link {
	entries := slices.Clone(siteMenu)
	viewer := FrameOf(ctx).Viewer
	if viewer.Librarian {
		entries = append(entries, Option{"/staff", "Workbench"})
	}
	if viewer.Admin {
		entries = append(entries, Option{"/admin", "Admin"})
	}
	return menuLinks(ctx, entries)
}

// menuLinks marks as current the last entry whose path leads to the present page.
func menuLinks(ctx context.Context, entries []Option) []Link {
	links := make([]Link, len(entries))
	current := -1
	for i, entry := range entries {
		links[i] = Link{Label: entry.Label, Path: entry.Value}
		if within(ctx, entry.Value) {
			current = i
		}
	}
	if current >= 0 {
		links[current].Current = true
	}
	return links
}

func within(ctx context.Context, area string) bool {
	return strings.HasPrefix(FrameOf(ctx).Path+"/", area+"/")
}

// Choices makes a link to the present page for each value of a query parameter.
// The first option is the default.
func Choices(ctx context.Context, parameter string, options ...Option) []Link {
	links := make([]Link, len(options))
	current := 0
	for i, o := range options {
		links[i] = Link{Label: o.Label, Path: Here(ctx, parameter, o.Value)}
		if o.Value == FrameOf(ctx).Query.Get(parameter) {
			current = i
		}
	}
	links[current].Current = true
	return links
}
