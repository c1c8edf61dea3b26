package handlers_test

import (
	"encoding/xml"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/polyshelf/polyshelf/handlers"
	"github.com/polyshelf/polyshelf/handlers/sitetest"
	"github.com/polyshelf/polyshelf/web/opds"
)

// proxied stands a site under a public address and a base path.
var proxied = handlers.Config{Name: "The Waterways Reading Room", Origin: "https://example.org", BasePath: "/library"}

const proxiedRoot = "https://example.org/library"

// atom is a feed or one of its entries.
type atom struct {
	XMLName xml.Name
	ID      string    `xml:"id"`
	Title   string    `xml:"title"`
	Updated time.Time `xml:"updated"`
	Links   []struct {
		XMLName xml.Name
		Rel     string `xml:"rel,attr"`
		Type    string `xml:"type,attr"`
		Href    string `xml:"href,attr"`
	} `xml:"link"`
	Entries []atom `xml:"entry"`
}

func (a atom) href(rel, mediaType string) string {
	for _, l := range a.Links {
		if l.Rel == rel && l.Type == mediaType {
			return l.Href
		}
	}
	return ""
}

func (a atom) titles() (titles []string) {
	for _, e := range a.Entries {
		titles = append(titles, e.Title)
	}
	return titles
}

// openXML follows an absolute link into the proxied site.
func openXML[T any](t *testing.T, c *sitetest.Client, address string) (document T, page *sitetest.Page) {
	t.Helper()
	path, ok := strings.CutPrefix(address, proxiedRoot)
	if !ok {
		t.Fatalf("%q is not in the site", address)
	}
	page = c.Open(proxied.BasePath + path)
	if err := xml.Unmarshal([]byte(page.Body), &document); err != nil {
		t.Fatalf("%s: %v", address, err)
	}
	return document, page
}

func TestEveryFeedIsCompleteAndLeadsSomewhere(t *testing.T) {
	c := smallSite(t, proxied).Reader(t)
	listed := make(map[string][]string)
	var visit func(address, kind string)
	visit = func(address, kind string) {
		if _, seen := listed[strings.TrimPrefix(address, proxiedRoot)]; seen {
			return
		}
		feed, page := openXML[atom](t, c, address)
		listed[strings.TrimPrefix(address, proxiedRoot)] = feed.titles()
		if page.Header.Get("Content-Type") != kind || feed.href("self", kind) != address || feed.href("start", opds.Navigation) == "" ||
			strings.Contains(page.Body, "Debris") {
			t.Errorf("%s: %s", address, page.Body)
		}
		for _, a := range append(feed.Entries, feed) {
			if a.XMLName.Space != "http://www.w3.org/2005/Atom" || a.ID == "" || a.Title == "" || a.Updated.IsZero() {
				t.Errorf("%s lacks what Atom requires: %+v", address, a)
			}
			for _, l := range a.Links {
				if l.XMLName.Space == a.XMLName.Space && strings.ContainsAny(l.Href, "{} ") {
					t.Errorf("%s: OPDS does not allow the link %s", address, l.Href)
				}
				if l.Rel != "search" && strings.Contains(l.Type, "opds") {
					visit(l.Href, l.Type)
				}
			}
		}
		for _, e := range feed.Entries {
			if kind == opds.Acquisition {
				c.Open(strings.TrimPrefix(e.href("http://opds-spec.org/acquisition", "text/plain"), proxied.Origin))
			}
		}
	}
	visit(proxiedRoot+"/opds", opds.Navigation)
	delete(listed, "/opds/books?sort=added") // Its order depends on the clock.
	if diff := cmp.Diff(map[string][]string{
		"/opds":                  {"Topics by group", "All topics", "All books", "Recently added"},
		"/opds/groups":           {"Transport", "Farming"},
		"/opds/groups/transport": {"Waterways"},
		"/opds/groups/farming":   {"Beekeeping"},
		"/opds/topics":           {"Beekeeping", "Waterways"},
		"/opds/topics/1":         {awkwardTitle, "Suez"},
		"/opds/topics/2":         {"The hive", "Suez"},
		"/opds/books":            {"The hive", awkwardTitle, "Suez"},
	}, listed); diff != "" {
		t.Error(diff)
	}
	c.Open("/library/opds/")
	if status := c.Get("/library/opds/topics/3").Status; status != http.StatusNotFound {
		t.Errorf("a hidden topic's shelf has the status %d", status)
	}
}

func TestReadingAppsFindTheSearchEitherWay(t *testing.T) {
	c := searchableSmallSite(t, proxied).Reader(t)
	root, _ := openXML[atom](t, c, proxiedRoot+"/opds")
	description, _ := openXML[opds.OpenSearch](t, c, root.href("search", opds.OpenSearchType))
	if description.ShortName != "The Waterways…" || description.URLs[1].Template != proxiedRoot+"/search?q={searchTerms}" {
		t.Errorf("%+v", description)
	}
	for _, template := range []string{root.href("search", opds.Acquisition), description.URLs[0].Template} {
		for _, words := range []string{"erie+canal", "erie%20canal"} {
			if found, _ := openXML[atom](t, c, strings.Replace(template, "{searchTerms}", words, 1)); slices.Index(found.titles(), awkwardTitle) != 0 {
				t.Errorf("%s with %s found %q", template, words, found.titles())
			}
		}
	}
}

func TestFeedsArePaged(t *testing.T) {
	site := sitetest.Sample(t)
	c := sitetest.Serve(t, site.Library, proxied).Reader(t)
	var titles []string
	for next := proxiedRoot + "/opds/search?language=en"; next != ""; {
		feed, _ := openXML[atom](t, c, next)
		if (feed.href("previous", opds.Acquisition) == "") != (titles == nil) {
			t.Errorf("%s: %+v", next, feed.Links)
		}
		titles, next = append(titles, feed.titles()...), feed.href("next", opds.Acquisition)
	}
	all, _ := openXML[atom](t, c, proxiedRoot+"/opds/books")
	if diff := cmp.Diff(slices.Sorted(slices.Values(all.titles())), slices.Sorted(slices.Values(titles))); diff != "" || len(titles) < 20 {
		t.Error(len(titles), diff)
	}
}

func TestWhatCrawlersAreTold(t *testing.T) {
	c := smallSite(t, proxied).Reader(t)
	robots := c.Open("/library/robots.txt").Body
	for _, line := range []string{"Disallow: /library/*?", "Disallow: /library/search", "Disallow: /library/staff", "Sitemap: " + proxiedRoot + "/sitemap.xml"} {
		if !strings.Contains(robots, line+"\n") {
			t.Errorf("robots.txt lacks %q", line)
		}
	}
	sitemap, _ := openXML[struct {
		Pages []string `xml:"url>loc"`
	}](t, c, proxiedRoot+"/sitemap.xml")
	for _, address := range sitemap.Pages {
		c.Open(strings.TrimPrefix(address, proxied.Origin))
	}
	for path, want := range map[string]bool{"/books/erie": true, "/topics/1": true, "/subjects/canals--egypt": true, "/topics/3": false} {
		if slices.Contains(sitemap.Pages, proxiedRoot+path) != want {
			t.Errorf("the sitemap is wrong about %s", path)
		}
	}

	page := c.Open("/library/books/erie")
	book := decoded[struct {
		Type      string `json:"@type"`
		Name, URL string
		Keywords  []string
	}](t, page.Find(`script[type="application/ld+json"]`).Text())
	if book.Type != "Book" || book.Name != awkwardTitle || book.URL != proxiedRoot+"/books/erie" || !slices.Equal(book.Keywords, []string{"Waterways"}) {
		t.Errorf("%+v", book)
	}
	for _, link := range []string{"search", "related", "alternate"} {
		c.Follow(page, "head link[rel="+link+"]")
	}
}

func TestLibrariansDownloadTheExports(t *testing.T) {
	site := smallSite(t, handlers.Config{})
	librarian, reader := site.Librarian(t), site.Reader(t)
	for path, want := range map[string]string{
		"/staff/export/marc.xml": `<subfield code="a">Waterways</subfield>`,
		"/staff/export/marc.mrc": "\x1faWaterways\x1e",
		"/staff/export/skos":     "@base <" + site.URL + "/> .",
	} {
		if file := librarian.Open(path); !strings.Contains(file.Body, want) || !strings.HasPrefix(file.Header.Get("Content-Disposition"), "attachment") {
			t.Errorf("%s: %v %q", path, file.Header, file.Body)
		}
		if strings.Contains(reader.Get(path).Body, want) {
			t.Errorf("a reader got %s", path)
		}
	}
}
