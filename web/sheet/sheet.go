// Package sheet describes a table once, and draws it as sortable, paged HTML or
// writes the whole of it as CSV.
package sheet

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"github.com/polyshelf/polyshelf/model/text"
	"github.com/polyshelf/polyshelf/web"
)

// Page is a page with its tables, any of which may be sent as CSV in its place.
type Page struct {
	templ.Component
	tables []*Table
}

// NewPage joins a page to the tables that it draws.
func NewPage(body templ.Component, tables ...*Table) Page { return Page{body, tables} }

// Table returns the page's table with an ID, or nil.
func (p Page) Table(id string) *Table {
	for _, t := range p.tables {
		if t.ID == id {
			return t
		}
	}
	return nil
}

// Table is a list of rows seen through columns.
type Table struct {
	// ID names its file and its parameters in a URL, and is unique on a page.
	ID, Caption string
	// PageSize is the most rows that a page shows. Zero shows all.
	PageSize int
	// Rows is their number.
	Rows    int
	columns []Column[int]
}

// New describes a table. No cell is worked out until it is needed.
func New[T any](id, caption string, pageSize int, rows []T, columns ...Column[T]) *Table {
	t := &Table{ID: id, Caption: caption, PageSize: pageSize, Rows: len(rows)}
	for _, c := range columns {
		t.columns = append(t.columns, Column[int]{c.label, c.role, func(row int) Cell { return c.cell(rows[row]) }})
	}
	return t
}

func (t *Table) without(r role) []Column[int] {
	return slices.DeleteFunc(slices.Clone(t.columns), func(c Column[int]) bool { return c.role == r })
}

func (t *Table) sortParameter() string { return t.ID + "-by" }

// sorting reports whether the URL sorts by a column, and whether from the top down.
func (t *Table) sorting(ctx context.Context, c Column[int]) (sorted, descending bool) {
	name, descending := strings.CutPrefix(web.FrameOf(ctx).Query.Get(t.sortParameter()), "-")
	return c.role != control && name == text.Slug(c.label), descending
}

// sortPath leads to the table sorted by a column or, if it is, sorted the other way.
func (t *Table) sortPath(ctx context.Context, c Column[int]) string {
	name := text.Slug(c.label)
	if sorted, descending := t.sorting(ctx, c); sorted && !descending || !sorted && c.role == figure {
		name = "-" + name
	}
	return web.Here(ctx, t.sortParameter(), name) + "#" + t.ID + "-table"
}

// order returns the rows' positions as the URL sorts them.
func (t *Table) order(ctx context.Context) []int {
	rows := make([]int, t.Rows)
	for i := range rows {
		rows[i] = i
	}
	for _, c := range t.columns {
		if sorted, descending := t.sorting(ctx, c); sorted {
			sortBy(rows, c, descending)
		}
	}
	return rows
}

func sortBy(rows []int, c Column[int], descending bool) {
	numbers, texts := make([]float64, len(rows)), make([]string, len(rows))
	for row := range rows {
		cell := c.cell(row)
		numbers[row], texts[row] = cell.Number, text.Plain(cell.Text)
	}
	slices.SortStableFunc(rows, func(a, b int) int {
		if descending {
			a, b = b, a
		}
		return cmp.Or(cmp.Compare(numbers[a], numbers[b]), cmp.Compare(texts[a], texts[b]))
	})
}

// page returns the rows that the URL asks for.
func (t *Table) page(ctx context.Context) ([]int, web.Paging) {
	number, _ := strconv.Atoi(web.FrameOf(ctx).Query.Get("page")) // Anything else is the first.
	return web.Paginate(t.order(ctx), number, cmp.Or(t.PageSize, max(1, t.Rows)))
}
