package handlers_test

import (
	"encoding/csv"
	"strconv"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"github.com/polyshelf/polyshelf/handlers/sitetest"
)

func expectOnPage(t *testing.T, page *sitetest.Page, status int, selector, want string) {
	t.Helper()
	if got := page.Words(selector); page.Status != status || !strings.Contains(strings.ToLower(got), strings.ToLower(want)) {
		t.Errorf("%s: status %d, want %d and %q in %q", page.Path, page.Status, status, want, got)
	}
}

// shown is what a page must show: the texts of a selector's matches, joined by " | ".
type shown struct{ path, selector, want string }

func expectShown(t *testing.T, c *sitetest.Client, cases []shown) {
	t.Helper()
	for _, s := range cases {
		if got := strings.ReplaceAll(strings.Join(c.Open(s.path).Texts(s.selector), " | "), "\u00a0", " "); got != s.want {
			t.Errorf("%s, %s:\n got %q\nwant %q", s.path, s.selector, got, s.want)
		}
	}
}

func readCSV(t *testing.T, page *sitetest.Page) [][]string {
	t.Helper()
	records, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(page.Body, "\ufeff"))).ReadAll()
	if err != nil || !strings.HasPrefix(page.Header.Get("Content-Type"), "text/csv") {
		t.Fatalf("%s is not CSV: %v", page.Path, err)
	}
	return records
}

// expectTablesAsCSV checks that each table of a page has a download of as many rows as it
// says. A chart's figures need none.
func expectTablesAsCSV(t *testing.T, c *sitetest.Client, page *sitetest.Page) {
	t.Helper()
	if tables, links := page.Find("table").Not("figure *").Length(), page.Find(".download a").Length(); tables != links {
		t.Errorf("%s: %d tables and %d downloads", page.Path, tables, links)
	}
	page.Find(".download").Each(func(_ int, p *goquery.Selection) {
		rows := len(readCSV(t, c.Open(p.Find("a").AttrOr("href", "")))) - 1
		if said := strings.ReplaceAll(strings.Fields(p.Text())[0], ",", ""); said != strconv.Itoa(rows) {
			t.Errorf("%s: %s rows are promised, and %d given", page.Path, said, rows)
		}
	})
}
