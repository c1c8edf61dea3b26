package web_test

import (
	"strings"
	"testing"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/web"
)

func TestPageRange(t *testing.T) {
	const twoParts = ",,xi,xii,1,2,,3,4,1,2"
	for _, c := range []struct {
		labels      string
		first, last int
		want        string
	}{
		{",,,", 2, 2, "p. 2"},
		{",,,", 2, 4, "pp. 2–4"},
		{twoParts, 3, 3, "p. xi"},
		{twoParts, 4, 6, "pp. xii–2"},
		{twoParts, 6, 8, "pp. 2–3"},
		{twoParts, 7, 9, "pp. 3–4"},
		{twoParts, 6, 7, "p. 2"},
		{twoParts, 7, 7, "p. [7]"},
		{twoParts, 1, 2, "pp. [1–2]"},
		{twoParts, 8, 11, "pp. [8–11]"},
	} {
		pages := web.Each(strings.Split(c.labels, ","), func(label string) model.Page { return model.Page{Label: label} })
		book := &collection.Book{Book: &model.Book{Numbering: model.NumberingOf(pages)}}
		if got := strings.ReplaceAll(web.PageRange(book, c.first, c.last), "\u00a0", " "); got != c.want {
			t.Errorf("pages %d to %d of %q are %q, want %q", c.first, c.last, c.labels, got, c.want)
		}
	}
}
