package sheet

import (
	"strconv"
	"time"

	"github.com/a-h/templ"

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
	// Number sorts it before its text does, and is what CSV gives in a [Figure] column.
	Number float64
}

// Text is a cell that holds words.
func Text(words string) Cell { return Cell{Text: words} }

// Badge is a cell that holds a word or two of status.
func Badge(tone web.Tone, label string) Cell { return Cell{Text: label, Body: web.Badge(tone, label)} }

// Moment is a cell that holds a time, which CSV gives in UTC.
func Moment(t time.Time) Cell {
	return Cell{Text: t.UTC().Format(time.RFC3339), Number: float64(t.UnixMicro()), Body: moment(t)}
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
