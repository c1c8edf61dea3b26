package sheet_test

import (
	"context"
	"encoding/csv"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"github.com/a-h/templ"

	"github.com/polyshelf/polyshelf/web"
	"github.com/polyshelf/polyshelf/web/sheet"
)

func table(rows ...string) *sheet.Table {
	return sheet.New("t", "Test", 2, rows,
		sheet.Control("Tick", func(string) templ.Component { return templ.NopComponent }),
		sheet.Words("Title", sheet.Text),
		sheet.Figure("Less length", func(s string) sheet.Cell { return sheet.Count(-len(s)) }))
}

func at(t *testing.T, query url.Values) context.Context {
	return web.WithFrame(t.Context(), &web.Frame{Path: "/", Query: query})
}

func TestCSVKeepsTextAsText(t *testing.T) {
	for text, want := range map[string]string{
		"=1+1": "'=1+1", "+1": "'+1", "-1": "'-1", "@SUM(A1)": "'@SUM(A1)", "\t=1": "'\t=1", " ＝1": "' ＝1", "a;=1": "a;'=1",
		"Canals -- Egypt": "Canals -- Egypt", `"Orléans", a tale`: `"Orléans", a tale`,
	} {
		file, err := table(text).CSV(at(t, nil))
		if err != nil {
			t.Fatal(err)
		}
		records, err := csv.NewReader(strings.NewReader(string(file))).ReadAll()
		if err != nil || !slices.Equal(records[0], []string{"\ufeffTitle", "Less length"}) || records[1][0] != want || records[1][1][0] != '-' {
			t.Errorf("%q gave %q: %v", text, records, err)
		}
	}
}

// On a phone, the stylesheet hides the label of a cell only if it holds nothing at all.
func TestAnEmptyCellHoldsNotEvenASpace(t *testing.T) {
	var html strings.Builder
	if err := sheet.Text("").Draw().Render(t.Context(), &html); err != nil || html.Len() > 0 {
		t.Errorf("got %q, %v", &html, err)
	}
}

func TestTablesSortAndPage(t *testing.T) {
	for query, want := range map[string]string{
		"": "bb Éa", "page=2": "a", "page=99": "a", "t-by=title": "a bb", "t-by=-title": "Éa bb", "t-by=less-length": "Éa bb", "t-by=tick": "bb Éa",
	} {
		values, _ := url.ParseQuery(query)
		var html strings.Builder
		if err := table("bb", "Éa", "a").Draw().Render(at(t, values), &html); err != nil {
			t.Fatal(err)
		}
		page, _ := goquery.NewDocumentFromReader(strings.NewReader(html.String()))
		if got := page.Find("td.words").Map(func(_ int, s *goquery.Selection) string { return strings.TrimSpace(s.Text()) }); strings.Join(got, " ") != want {
			t.Errorf("%q shows %q, want %q", query, got, want)
		}
	}
}
