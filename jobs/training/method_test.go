package training

import (
	"slices"
	"testing"

	"github.com/polyshelf/polyshelf/model"
)

func TestSuitedMethod(t *testing.T) {
	books := func(n, words int) []model.Book { return slices.Repeat([]model.Book{{Words: words}}, n) }
	for name, test := range map[string]struct {
		books []model.Book
		want  model.Method
	}{
		"nothing":               {nil, model.MethodDCMLDA},
		"a few letters":         {books(50, 200), model.MethodDCMLDA},
		"news stories":          {books(5000, 200), model.MethodUTD},
		"books with some notes": {slices.Concat(books(100, 80_000), books(2000, 200)), model.MethodDCMLDA},
	} {
		if got := suitedMethod(test.books); got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}
