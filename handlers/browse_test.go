package handlers_test

import (
	"errors"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"github.com/polyshelf/polyshelf/handlers"
	"github.com/polyshelf/polyshelf/handlers/sitetest"
	"github.com/polyshelf/polyshelf/library/curating"
	"github.com/polyshelf/polyshelf/library/librarytest"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/curation"
	"github.com/polyshelf/polyshelf/static"
	"github.com/polyshelf/polyshelf/store/storetest"
)

func TestBrowsingPages(t *testing.T) {
	expectShown(t, smallSite(t, handlers.Config{Name: "Quay Library"}).Reader(t), []shown{
		{"/", "title", "Quay Library"},
		{"/", ".stats dd", "5 | 8 | 2 | 1825–1900"},
		{"/", ".features h3", "Waterways | Beekeeping"},
		{"/topics?sort=name", ".topic-list .book-title", "Beekeeping | Waterways"},
		{"/topics?q=LOCK", ".topic-list .book-title", "Waterways"},
		{"/topics?group=farming", ".topic-list .book-title", "Beekeeping"},
		{"/topics?q=zzz", ".empty h2", "No topics match “zzz”"},
		{"/topics/1?sort=unusual", "#books .book-title", awkwardTitle + " | Suez | Counted words"},
		{"/topics/1?sort=typical", "#books .book-title", "Suez | " + awkwardTitle + " | Counted words"},
		{"/topics/1?sort=unusual", "#books .badge", "Too little text to judge"},
		{"/topics/1?from=1860&to=1879", "#books .book-title", "Suez"},
		{"/topics/1/compare?book=suez&book=erie", "#first b, #second b", "Suez | Erie"},
		{"/topics/1/compare?book=suez&book=erie", "#shared b", "canal | lock"},
		{"/topics/1/compare?book=suez", "#books .notice", "Tick exactly two books, then choose “Compare the two ticked books”."},
		{"/books?sort=oldest&page=99", ".book-title", awkwardTitle + " | Suez | The hive | Counted words | A record alone"},
		{"/books?q=hives+soc", ".book-title", "The hive"},
		{"/books/suez", ".bay h2", "Waterways | Beekeeping"},
		{"/books/suez", "#shelf-1 .whereabouts a", "p. 1 | p. 3"},
		{"/books/suez/topics/2", "#books .book-title", "The hive"},
		{"/books/hives/topics/1", "h1", "Waterways"},
		{"/books/suez/topics/1/uses?word=Canal", ".uses a", "p. 1 | p. 3"},
		{"/books/counted", ".actions .button.primary", ""},
		{"/authors?q=erie", ".index span[dir]", "Erie Society"},
		{"/authors/suez-society", ".measures a", "Waterways | Beekeeping"},
		{"/subjects", ".index span[dir]", "Canals | Bees"},
		{"/subjects?q=egypt", ".index span[dir]", "Canals — Egypt"},
		{"/subjects/canals", ".matches .book-title", "Waterways"},
		{"/subjects/canals", ".matches li > div + div", "In 3 of its 3 books"},
	})
}

// The second page of "suez" bears the number 1.
func TestPagesAreCitedAsPrintedAndLinkedByPosition(t *testing.T) {
	const link = `a[href^="/books/suez/pages/2"]`
	expectShown(t, smallSite(t, handlers.Config{}).Reader(t), []shown{
		{"/books/erie", "#shelf-1 " + link, "p. 1"},
		{"/books/suez", ".map " + link, "Waterways, p. 1"},
		{"/topics/1", "#books " + link, "p. 1"},
		{"/books/erie/pages/1", "#onwards " + link, "Suez, p. 1"},
		{"/search?q=lock", link, "Page 1 of Suez"},
		{"/books/suez/pages/2", "head title", "Suez, page 1 · Polyshelf"},
	})
}

func TestAFewDatesDoNotSpeakForTheLibrary(t *testing.T) {
	lib := librarytest.New(t)
	for key, year := range map[string]int{"dated": 1859, "undated": 0, "unknown": 0} {
		storetest.PutBook(t, lib.Store, key, model.Record{Title: key, Year: year}, "A page.")
	}
	expectShown(t, sitetest.Serve(t, lib, handlers.Config{}).Reader(t), []shown{{"/", ".stats dt", "books | pages"}})
}

func TestPageReader(t *testing.T) {
	const position = ".turner:first-of-type .position"
	c := smallSite(t, handlers.Config{}).Reader(t)
	expectShown(t, c, []shown{
		{"/books/suez/pages/3?topic=2", ".text mark", "bees | hive | bees"},
		{"/books/suez/pages/3?q=hives", ".text mark", "hive"},
		{"/books/suez/pages/4?topic=3", ".text mark", ""},
		{"/books/suez/pages/1", position, "Page xii (1 of 4)"},
		{"/books/erie/pages/2", position, "Page 2 of 2"},
		{"/books/suez/pages/2", "#onwards .links li", "Next page on this topic p. 3"},
		{"/books/suez/pages/2", "#onwards .titles a", awkwardTitle + ", p. 1"},
		{"/books/suez/pages/2", `a[href="https://example.org/scan/2"]`, "See the scanned page"},
		{"/books/suez/pages/4?go=XII", position, "Page xii (1 of 4)"},
		{"/books/suez/pages/4?go=2", position, "Page 2 (3 of 4)"},
		{"/books/suez/pages/4?go=2&by=position", position, "Page 1 (2 of 4)"},
		{"/books/suez/pages/4?go=[2]", position, "Page 1 (2 of 4)"},
		{"/books/suez/pages/4?go=-9", ".notice", "This book has no page “-9”. Try a number from 1 to 4."},
	})
	if got := c.Open("/books/erie/pages/1").Words(".provenance"); !strings.Contains(got, "our own divisions") {
		t.Errorf("invented pages are not labelled: %q", got)
	}
	if got := c.Open("/books/suez/text.txt").Body; strings.Count(got, "\f") != 3 || !strings.HasPrefix(got, "A preface.") {
		t.Errorf("the download is not the four pages: %q", got)
	}
	if got := c.Open("/books/suez/citation.ris").Body; !strings.Contains(got, "TI  - Suez\r\n") {
		t.Errorf("the citation lacks the title: %q", got)
	}
}

var browsingPath = regexp.MustCompile(`^/library/($|topics|books|authors|subjects|static)`)

// Every link that a reader can follow keeps the base path and leads to a page,
// none of which shows a hidden topic or quotes a text that may not be read.
func TestEveryLinkLeadsToAFitPage(t *testing.T) {
	c := smallSite(t, handlers.Config{BasePath: "library/"}).Reader(t)
	queue := []string{"/library/"}
	for i := 0; i < len(queue); i++ {
		page := c.Open(queue[i])
		for _, unfit := range []string{"Debris", "unquotable", "<script>alert", " style="} {
			if strings.Contains(page.Body, unfit) && strings.HasPrefix(page.Header.Get("Content-Type"), "text/html") {
				t.Errorf("%s shows %q", page.Path, unfit)
			}
		}
		page.Find("[href], [src], form").Each(func(_ int, s *goquery.Selection) {
			link, _, _ := strings.Cut(s.AttrOr("href", s.AttrOr("src", s.AttrOr("action", ""))), "#")
			switch {
			case link == "" || strings.HasPrefix(link, "http"):
			case !strings.HasPrefix(link, "/library/"):
				t.Errorf("%s links to %s, outside the base path", page.Path, link)
			case browsingPath.MatchString(link) && !strings.Contains(link, "/search") && !slices.Contains(queue, link):
				queue = append(queue, link)
			}
		})
	}
	if len(queue) < 100 {
		t.Errorf("only %d addresses were reached", len(queue))
	}
}

func TestWrongAddressesGetAFriendlyPage(t *testing.T) {
	c := smallSite(t, handlers.Config{}).Reader(t)
	for _, path := range []string{
		"/nowhere", "/topics/99", "/topics/x", "/topics/99999999999", "/books/%00", "/books/none/pages/1", "/authors/x", "/subjects/x",
		"/books/suez/pages/0", "/books/suez/pages/5", "/books/suez/pages/99999999999999999999", "/books/suez/citation.doc",
		"/books/counted/pages/1", "/books/counted/text.txt", "/books/counted/topics/1/uses?word=canal", "/books/absent/pages/1",
	} {
		if page := c.Get(path); page.Status != http.StatusNotFound || page.Find("main a").Length() == 0 {
			t.Errorf("%s: status %d, %q", path, page.Status, page.Words("main"))
		}
	}
	for _, path := range []string{"/", "/topics/", "/topics/1", "/books", "/books/suez/pages/1", "/books/suez/topics/1/uses", "/subjects"} {
		c.Open(path + "?q=%00%ff%22&go=%00%ff&word=%ff.&page=-99999999999999999999&sort=x&topic=x&from=x&to=-1&group=%")
	}
}

func TestLinksToFormerTopicsStillLeadSomewhere(t *testing.T) {
	site := smallSite(t, handlers.Config{})
	publishSmall(t, site.Library, &model.Model{
		Topics:      []model.Topic{{ID: 4, Name: "Ship canals"}, {ID: 5, Name: "Barges"}, {ID: 6, Name: "Debris", Flaw: model.FlawDebris}},
		Successions: []model.Succession{{Topic: 1, Name: "Waterways", Successors: []model.TopicID{4, 6, 5}}, {Topic: 2, Name: "Beekeeping"}},
	})
	expectShown(t, site.Reader(t), []shown{
		{"/topics/1", "h1, .chip", "“Waterways” has moved | Ship canals | Barges"},
		{"/topics/2", "h1, .chip", "This topic is no longer shown"},
		{"/topics/6", "h1", "This topic is no longer shown"},
		{"/books/suez/pages/3?topic=1", ".text", "Some bees left the hive, and more bees came."},
	})
}

func TestLibrariesWithoutTopicsSayWhatToDo(t *testing.T) {
	expectShown(t, sitetest.Serve(t, librarytest.New(t), handlers.Config{Sample: true}).Reader(t), []shown{
		{"/", ".empty h2, .banner strong", "Sample library. | The shelves are empty"},
		{"/topics", ".empty h2", "No topics yet"},
		{"/books", ".empty h2", "No books yet"},
		{"/authors", ".empty h2", "No authors yet"},
		{"/subjects", ".empty h2", "No headings yet"},
	})
	expectShown(t, sitetest.Serve(t, smallLibrary(t), handlers.Config{}).Reader(t), []shown{
		{"/", ".banner strong", "There are no topics yet."},
		{"/books/suez", "h1", "Suez"},
		{"/books/suez/pages/1?topic=1", ".text", "A preface."},
		{"/subjects/bees", ".book-title", "The hive | A record alone"},
	})
}

func TestAFailingDatabaseIsLoggedAndNotShown(t *testing.T) {
	var log strings.Builder
	lib := librarytest.New(t)
	site := handlers.New(lib, handlers.Config{Logger: slog.New(slog.NewTextHandler(&log, nil))})
	lib.Store.Close()
	get := func(path string) *httptest.ResponseRecorder {
		response := httptest.NewRecorder()
		site.ServeHTTP(response, httptest.NewRequest(http.MethodGet, path, nil))
		return response
	}
	if page := get("/"); page.Code != http.StatusInternalServerError || strings.Contains(page.Body.String(), "pool") || !strings.Contains(log.String(), "pool") {
		t.Errorf("status %d, page %q, log %q", page.Code, page.Body, log.String())
	}
	if sheet := get(static.Stylesheet.Path); sheet.Code != http.StatusOK || !strings.Contains(sheet.Header().Get("Cache-Control"), "immutable") {
		t.Errorf("the stylesheet has status %d and headers %v", sheet.Code, sheet.Header())
	}
}

func TestLibrariansEditsReachReaders(t *testing.T) {
	site := smallSite(t, handlers.Config{})
	_, err := curating.NewDesk(site.Library).Record(t.Context(), "librarian", func(s *collection.Snapshot, _ *curation.Log) ([]curation.Edit, error) {
		edits, blockErr := curation.Block("erie")
		rename, renameErr := curation.Rename(s.Topic(canalTopic), "Country life")
		note, noteErr := curation.Annotate(s.Topic(canalTopic), "Work out of doors.")
		merge, mergeErr := curation.Merge(s.Topic(beeTopic), s.Topic(canalTopic))
		return append(edits, rename, note, merge), errors.Join(blockErr, renameErr, noteErr, mergeErr)
	})
	if err != nil {
		t.Fatal(err)
	}
	c := site.Reader(t)
	if got := c.Open("/topics/2?sort=share").Path; got != "/topics/1?sort=share" {
		t.Errorf("the merged topic led to %s", got)
	}
	expectShown(t, c, []shown{
		{"/topics/1", "h1, .lede", "Country life | Work out of doors."},
		{"/topics?q=waterways", ".topic-list .book-title", "Country life"},
		{"/books/suez", "#shelf-1 .whereabouts a", "p. 1 | p. 2 | p. 3"},
		{"/books/suez/pages/3?topic=2", ".text mark", "bees | hive | bees"},
		{"/topics/1/compare?book=suez&book=erie", "#second b", ""},
	})
}
