package citation_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/web/citation"
)

func TestEachFormatKeepsAwkwardTextAsText(t *testing.T) {
	c := citation.Citation{Key: "a~1", URL: "http://example.org/books/a~1", Page: "xii", Record: &model.Record{
		Title: "Rods & {reels}:\nER  - 100%", Authors: []string{"Walton, Izaak, 1593-1683", "Fish and Game Board"}, Year: 1653, Place: "London",
	}}
	for _, format := range [][2]string{
		{c.String(), "Walton, Izaak; Fish and Game Board. Rods & {reels}: ER - 100%. London, 1653. Page xii. http://example.org/books/a~1"},
		{string(c.RIS()), "TY  - BOOK\r\nTI  - Rods & {reels}: ER - 100%\r\nAU  - Walton, Izaak\r\nAU  - Fish and Game Board\r\n" +
			"PY  - 1653\r\nCY  - London\r\nUR  - http://example.org/books/a~1\r\nER  - \r\n"},
		{string(c.BibTeX()), `@book{a-1,
  title = {{Rods \& \textbraceleft{}reels\textbraceright{}: ER - 100\%}},
  author = {Walton, Izaak and {Fish and Game Board}},
  year = {1653},
  address = {London},
  url = {http://example.org/books/a~1},
}
`},
	} {
		if diff := cmp.Diff(format[1], format[0]); diff != "" {
			t.Error(diff)
		}
	}
}
