package handlers_test

import (
	"encoding/json"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/polyshelf/polyshelf/handlers/sitetest"
	"github.com/polyshelf/polyshelf/web/searching"
)

func TestSearchPages(t *testing.T) {
	site := sitetest.Sample(t)
	check := func(name string, test func(*testing.T, *sitetest.Client)) {
		t.Run(name, func(t *testing.T) {
			test(t, site.Reader(t))
		})
	}
	if err := site.Library.Search.Sync(t.Context()); err != nil {
		t.Fatal(err)
	}

	check("a hit leads to its words", func(t *testing.T, c *sitetest.Client) {
		results := c.Open("/search?q=reservoirs")
		if got := c.Follow(results, ".hits .match a").Words("mark"); !strings.Contains(strings.ToLower(got), "reservoir") {
			t.Errorf("the page marks %q", got)
		}
	})

	check("a filter can be added and removed", func(t *testing.T, c *sitetest.Client) {
		all := c.Open("/search?q=water")
		narrowed := c.Follow(all, ".facets a.exclude")
		if again := c.Follow(narrowed, ".limits a"); again.Body != all.Body || narrowed.Words(".results-head h2") == all.Words(".results-head h2") {
			t.Errorf("%s led to %s and then to %s", all.Path, narrowed.Path, again.Path)
		}
	})

	check("pages of results do not overlap", func(t *testing.T, c *sitetest.Client) {
		first := c.Open("/search?q=the&sort=title")
		titles := append(first.Texts(".hits .book-title"), c.Follow(first, ".pager [rel=next]").Texts(".hits .book-title")...)
		if slices.Sort(titles); len(slices.Compact(titles)) != 20 {
			t.Errorf("got %q", titles)
		}
	})

	check("a sense leads to its matches", func(t *testing.T, c *sitetest.Client) {
		senses := c.Follow(c.Open("/search?q=canal"), `a[href^="/search/senses"]`)
		results := c.Follow(senses, ".senses h2 a")
		if !strings.Contains(results.Words(".limits"), senses.Texts(".senses h2")[0]) || results.Words(".hits mark") == "" {
			t.Errorf("got %s", results.Words("main"))
		}
	})

	check("matches are stepped through in a circle", func(t *testing.T, c *sitetest.Client) {
		matches := c.Open("/books/orleans/search?q=canal").Texts(".inside .match a")
		number := func(i int) string { return strings.Fields(matches[(i+len(matches))%len(matches)])[1] }
		for i := range matches {
			for step, want := range map[string]string{"next": number(i + 1), "previous": number(i - 1)} {
				if got := c.Open("/books/orleans/search/" + step + "?q=canal&page=" + number(i)).Path; got != "/books/orleans/pages/"+want+"?q=canal" {
					t.Errorf("the %s match from page %s is at %s", step, number(i), got)
				}
			}
		}
		if len(matches) < 2 {
			t.Errorf("the matches are %q", matches)
		}
	})

	check("a title is suggested", func(t *testing.T, c *sitetest.Client) {
		var got []searching.Suggestion
		err := json.Unmarshal([]byte(c.Open("/search/suggestions?q=around+orle").Body), &got)
		if err != nil || !slices.ContainsFunc(got, func(s searching.Suggestion) bool { return s.URL == "/books/orleans" }) {
			t.Errorf("got %v, %v", got, err)
		}
	})

	check("no input fails", func(t *testing.T, c *sitetest.Client) {
		piece := rapid.OneOf(rapid.StringN(0, 6, -1), rapid.SampledFrom([]string{
			`"`, " ", " ", " -", "title:", "author:", "canal", "bees", "the", "運河", "\x00", "\xff", "<script>", strings.Repeat("é", 200),
		}))
		name := rapid.SampledFrom(strings.Fields("topic not_topic subject author date language from to drop sense scope expand sort page"))
		value := rapid.OneOf(piece, rapid.SampledFrom(strings.Fields("0 1 2 3 -1 page title 1900-1999 99999999999999999999")))
		path := rapid.SampledFrom(strings.Fields("/search /search /search/senses /search/suggestions /books/orleans/search /books/orleans/search/next"))
		rapid.Check(t, func(r *rapid.T) {
			values := url.Values{"q": {strings.Join(rapid.SliceOfN(piece, 0, 6).Draw(r, "q"), "")}}
			for range rapid.IntRange(0, 4).Draw(r, "parameters") {
				values.Add(name.Draw(r, "name"), value.Draw(r, "value"))
			}
			page := c.Get(path.Draw(r, "path") + "?" + values.Encode())
			if page.Status != http.StatusOK || strings.Contains(page.Body, "<script>") {
				r.Fatalf("%s: status %d: %s", page.Path, page.Status, page.Words("main"))
			}
		})
	})
}
