package decode

import (
	"io"
	"iter"

	"github.com/polyshelf/polyshelf/model"
)

// One gives the shape of a reader to a parser of files that hold one item.
func One(r io.Reader, parse func(io.Reader) (model.Item, error)) iter.Seq2[model.Item, error] {
	return func(yield func(model.Item, error) bool) { yield(parse(r)) }
}
