package sheet

import "github.com/a-h/templ"

// role says how a column is treated. Its value is its class in the stylesheet.
type role string

const (
	words   role = "words"
	figure  role = "number"
	extra   role = "extra"
	control role = "control"
)

// Column draws one cell from each row.
type Column[T any] struct {
	label string
	role  role
	cell  func(T) Cell
}

// Words is a column of text.
func Words[T any](label string, cell func(T) Cell) Column[T] { return Column[T]{label, words, cell} }

// Figure is a column of numbers, which sorts from the largest down.
func Figure[T any](label string, cell func(T) Cell) Column[T] { return Column[T]{label, figure, cell} }

// Extra is a column that only CSV has, for what a page shows in notes or not at all.
func Extra[T any](label string, value func(T) string) Column[T] {
	return Column[T]{label, extra, func(row T) Cell { return Text(value(row)) }}
}

// Control is a column of tick boxes or buttons, which CSV leaves out. Only screen
// readers get its label.
func Control[T any](label string, body func(T) templ.Component) Column[T] {
	return Column[T]{label, control, func(row T) Cell { return Cell{Body: body(row)} }}
}
