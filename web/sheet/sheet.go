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

// Cell is one value.
type Cell struct {
	// Text is what a page shows, and Path, if set, where it leads.
	Text, Path string
	// Note is a smaller line beneath it, which CSV leaves out.
	Note string
	// Body, if set, is drawn in place of the text.
	Body templ.Component
	// Number is what sorting and CSV use in a [Numeric] column.
	Number float64
}

// Count is a cell that holds a number of things.
func Count[N web.Integer](n N) Cell { return Cell{Text: web.Number(n), Number: float64(n)} }

// Share is a cell that holds a part of one, shown as a percentage.
func Share[F ~float32 | ~float64](share F) Cell {
	return Cell{Text: web.Percent(share), Number: float64(share)}
}

// Decimal is a cell that holds a score, shown to some places.
func Decimal[F ~float32 | ~float64](score F, places int) Cell {
	return Cell{Text: strconv.FormatFloat(float64(score), 'f', places, 64), Number: float64(score)}
}

// To returns the cell as a link.
func (c Cell) To(path string) Cell {
	c.Path = path
	return c
}

// Role says how a column is treated.
type Role int

// The roles. A page shows all but Extra columns, and CSV all but Control ones.
const (
	Words   Role = iota
	Numeric      // Sorts from the largest down.
	Extra        // Gives CSV what a page shows in notes, or not at all.
	Control      // Holds tick boxes or buttons. Only screen readers get its label.
)

// Column draws one cell from each row.
type Column[T any] struct {
	Label string
	Role  Role
	Cell  func(T) Cell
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
		t.columns = append(t.columns, Column[int]{c.Label, c.Role, func(row int) Cell { return c.Cell(rows[row]) }})
	}
	return t
}

func (t *Table) without(role Role) []Column[int] {
	return slices.DeleteFunc(slices.Clone(t.columns), func(c Column[int]) bool { return c.Role == role })
}

func (t *Table) sortParameter() string { return t.ID + "-by" }

// sorting reports whether the URL sorts by a column, and whether from the top down.
func (t *Table) sorting(ctx context.Context, c Column[int]) (sorted, descending bool) {
	name, descending := strings.CutPrefix(web.FrameOf(ctx).Query.Get(t.sortParameter()), "-")
	return c.Role != Control && name == text.Slug(c.Label), descending
}

// sortPath leads to the table sorted by a column or, if it is, sorted the other way.
func (t *Table) sortPath(ctx context.Context, c Column[int]) string {
	name := text.Slug(c.Label)
	if sorted, descending := t.sorting(ctx, c); sorted && !descending || !sorted && c.Role == Numeric {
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
	numbers, words := make([]float64, len(rows)), make([]string, len(rows))
	for row := range rows {
		cell := c.Cell(row)
		numbers[row], words[row] = cell.Number, text.Plain(cell.Text)
	}
	slices.SortStableFunc(rows, func(a, b int) int {
		if descending {
			a, b = b, a
		}
		return cmp.Or(cmp.Compare(numbers[a], numbers[b]), cmp.Compare(words[a], words[b]))
	})
}

// page returns the rows that the URL asks for.
func (t *Table) page(ctx context.Context) ([]int, web.Paging) {
	number, _ := strconv.Atoi(web.FrameOf(ctx).Query.Get("page")) // Anything else is the first.
	return web.Paginate(t.order(ctx), number, cmp.Or(t.PageSize, max(1, t.Rows)))
}
