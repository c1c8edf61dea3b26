package handlers_test

import (
	"math"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"github.com/polyshelf/polyshelf/handlers"
	"github.com/polyshelf/polyshelf/handlers/sitetest"
	"github.com/polyshelf/polyshelf/library/curating"
	"github.com/polyshelf/polyshelf/library/librarytest"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/curation"
	"github.com/polyshelf/polyshelf/store/storetest"
)

var workbenchPaths = []string{
	"/staff", "/staff/topics", "/staff/topics?show=shown&q=a", "/staff/topics?show=hidden", "/staff/topics/words",
	"/staff/headings", "/staff/headings?scope=main&forms=yes&q=%00", "/staff/gaps", "/staff/gaps?show=unsupported",
	"/staff/gaps?show=chapters&state=reviewed", "/staff/gaps?show=uncatalogued", "/staff/suggestions", "/staff/suggestions?show=books",
	"/staff/suggestions?show=decided", "/staff/editions", "/staff/editions?show=decided", "/staff/quality", "/staff/quality/names",
	"/staff/log?done=99&page=-1&log-by=x",
}

// mustEdit posts a form of the workbench, which must be accepted.
func mustEdit(t *testing.T, c *sitetest.Client, path, form string) {
	t.Helper()
	values, _ := url.ParseQuery(form)
	if page := c.Post(path, values); page.Status != http.StatusOK {
		t.Fatalf("%s %s: status %d: %s", path, form, page.Status, page.Words("main"))
	}
}

// suggestingSample serves the sample with its suggestions made.
func suggestingSample(t *testing.T) *sitetest.Site {
	t.Helper()
	site := sitetest.Sample(t)
	s, err := site.Library.Snapshot(t.Context())
	if err == nil {
		_, err = site.Library.Suggestions.Current(t.Context(), s)
	}
	if err != nil {
		t.Fatal(err)
	}
	return site
}

func TestEveryWorkbenchTableComesAsCSV(t *testing.T) {
	t.Parallel()
	for _, site := range []*sitetest.Site{
		sitetest.Serve(t, librarytest.New(t), handlers.Config{}), sitetest.Serve(t, smallLibrary(t), handlers.Config{}), suggestingSample(t),
	} {
		c := site.Librarian(t)
		for _, path := range workbenchPaths {
			expectTablesAsCSV(t, c, c.Open(path))
		}
	}
}

func TestScoresFollowFromTheCountsAndCountsFromTheBooks(t *testing.T) {
	t.Parallel()
	c := sitetest.Sample(t).Librarian(t)
	entropy := func(counts ...float64) (bits float64) {
		for _, n := range counts {
			if p := n / 26; p > 0 { // The sample's catalogued booklets.
				bits -= p * math.Log2(p)
			}
		}
		return bits
	}
	page := c.Open("/staff/headings/canals?scope=main")
	records := readCSV(t, c.Follow(page, ".download a"))
	for _, record := range records[1:] {
		var n [5]float64
		for i := range n {
			n[i], _ = strconv.ParseFloat(record[slices.Index(records[0], "Both")-1+i], 64)
		}
		score, both, heading, topic, neither := n[0], n[1], n[2], n[3], n[4]
		want := entropy(both+heading, topic+neither) + entropy(both+topic, heading+neither) - entropy(both, heading, topic, neither)
		if math.Abs(score-want) > 1e-6 || both*neither <= heading*topic {
			t.Errorf("%q: want a positive association of %f bits", record, want)
		}
	}
	counts := page.Find("tbody tr").First().Find("td.number a").Each(func(_ int, a *goquery.Selection) {
		if books := c.Open(a.AttrOr("href", "")).Find("tbody tr").Length(); strconv.Itoa(books) != a.Text() {
			t.Errorf("the count %s opens %d books", a.Text(), books)
		}
	})
	if counts.Length() != 5 {
		t.Errorf("%d counts are links", counts.Length())
	}
}

func TestTopicEditsShowAtOnceAndOutlastRetraining(t *testing.T) {
	t.Parallel()
	site := smallSite(t, handlers.Config{})
	c, reader := site.Librarian(t), site.Reader(t)
	if got := c.Open("/staff/topics?show=hidden").Words("tbody"); !strings.Contains(got, string(model.FlawDebris)) {
		t.Errorf("no reason for hiding: %s", got)
	}
	mustEdit(t, c, "/staff/topics/1", "candidate=Waterways&name=<b>Cuts</b>&note=Dug+by+hand.")
	mustEdit(t, c, "/staff/edits/link", "topic=1&heading=canals--EGYPT.")
	mustEdit(t, c, "/staff/edits/topics", "do=show&topic=3")
	mustEdit(t, c, "/staff/edits/topics", "do=merge&topic=2&into=1")
	mustEdit(t, c, "/staff/edits/words", "do=block&word=Lock")
	mustEdit(t, c, "/staff/edits/words", "do=stop&word=day,+end")
	publishSmall(t, site.Library, &model.Model{Topics: []model.Topic{
		{ID: canalTopic, Name: "Navigation", Words: []model.WordWeight{{Word: "canal"}, {Word: "lock"}}},
		{ID: beeTopic, Name: "Hives"}, {ID: debrisTopic, Name: "Dust", Flaw: model.FlawDebris},
	}})

	page := reader.Open("/topics/2")
	if page.Path != "/topics/1" || page.Words("h1") != "<b>Cuts</b>" || page.Words(".topic-words") != "canal" ||
		!strings.Contains(page.Words("main"), "Dug by hand.") || page.Find(`a[href="/subjects/canals--egypt"]`).Length() == 0 {
		t.Errorf("%s says: %s", page.Path, page.Words("main"))
	}
	if got := reader.Open("/topics?q=waterways").Words(".topic-list"); !strings.Contains(got, "Cuts") {
		t.Errorf("the old name finds %q", got)
	}
	if got, err := site.Library.Store.Curation(t.Context()); err != nil || !slices.Equal(got.StopWords, []string{"day", "end"}) {
		t.Errorf("stop words %q: %v", got.StopWords, err)
	}
	mustEdit(t, c, "/staff/edits/undo", "edit=5")
	mustEdit(t, c, "/staff/edits/undo", "batch=1")
	for path, want := range map[string]string{"/topics/1": "Navigation", "/topics/2": "Hives", "/topics/3": "Dust"} {
		if got := reader.Open(path).Words("h1"); got != want {
			t.Errorf("after undoing, %s is %q", path, got)
		}
	}
	if got := c.Open("/staff/log?q=merged").Texts("tbody tr"); len(got) != 2 || !strings.Contains(got[1], "librarian") || !strings.Contains(got[1], "undone") {
		t.Errorf("the log says %q", got)
	}
}

func TestAnEditIsReportedOnlyOnce(t *testing.T) {
	t.Parallel()
	c := smallSite(t, handlers.Config{}).Librarian(t)
	page := c.Post("/staff/edits/topics", url.Values{"do": {"approve"}, "topic": {"1"}, "back": {"/staff/topics?show=shown"}})
	expectOnPage(t, page, http.StatusOK, ".done", "as fine")
	if sorted := c.Follow(page, "thead a"); sorted.Find(".done").Length() > 0 {
		t.Errorf("%s reports the edit again", sorted.Path)
	}
}

func TestBadEditsAreRefusedWhole(t *testing.T) {
	t.Parallel()
	site := smallSite(t, handlers.Config{})
	c := site.Librarian(t)
	for request, want := range map[string]int{
		"topics?do=hide": 400, "topics?do=burn&topic=1": 400, "topics?do=hide&topic=1&topic=99": 404, "topics?do=merge&topic=1&into=1": 400,
		"link?topic=1&heading=Nothing": 400, "words?do=block&word=%00%ff": 400, "editions?same=suez+suez": 404, "review?gap=x": 409,
		"suggestions?accept=suez+bees": 409, "suggestions?suggestion=suez+bees": 400, "ratings?rating-1=superb": 400, "undo?edit=1": 404,
	} {
		kind, form, _ := strings.Cut(request, "?")
		values, _ := url.ParseQuery(form)
		if page := c.Post("/staff/edits/"+kind, values); page.Status != want {
			t.Errorf("%s: status %d, want %d", request, page.Status, want)
		}
	}
	page := c.Post("/staff/topics/1", url.Values{"name": {"beekeeping"}, "note": {"Typed with care."}})
	if page.Status != http.StatusConflict || !strings.Contains(page.Words(".problem"), "two topics") || page.Words("textarea") != "Typed with care." {
		t.Errorf("status %d: %s", page.Status, page.Words("main"))
	}
	if edits, err := site.Library.Store.EditsAfter(t.Context(), 0); err != nil || len(edits) > 0 {
		t.Errorf("%d edits were made: %v", len(edits), err)
	}
	for _, back := range []string{"/staff/../topics", "//127.0.0.1:1/elsewhere", "%"} {
		if page := c.Post("/staff/edits/topics", url.Values{"do": {"approve"}, "topic": {"1"}, "back": {back}}); !strings.HasPrefix(page.Path, "/staff") {
			t.Errorf("%q returned to %s", back, page.Path)
		}
	}
}

func TestOnlyOneOfTwoRivalNamesIsTaken(t *testing.T) {
	t.Parallel()
	lib := smallSite(t, handlers.Config{}).Library
	var group sync.WaitGroup
	var errs [2]error
	for i, id := range []model.TopicID{canalTopic, beeTopic} {
		group.Go(func() {
			_, errs[i] = curating.NewDesk(lib).Record(t.Context(), "librarian", func(s *collection.Snapshot, _ *curation.Log) ([]curation.Edit, error) {
				e, err := curation.Rename(s.Topic(id), "Rural life")
				return []curation.Edit{e}, err
			})
		})
	}
	if group.Wait(); (errs[0] == nil) == (errs[1] == nil) {
		t.Errorf("got %v", errs)
	}
}

func TestAcceptedHeadingsOutlastAnImport(t *testing.T) {
	t.Parallel()
	site := suggestingSample(t)
	c, lib, ctx := site.Librarian(t), site.Library, t.Context()
	const path = "/staff/suggestions/norway?show=all"
	offered := func() []string {
		return c.Open(path).Find("[name=suggestion]").Map(func(_ int, box *goquery.Selection) string { return box.AttrOr("value", "") })
	}
	first := offered()
	mustEdit(t, c, "/staff/edits/suggestions", url.Values{"do": {"accept"}, "suggestion": first[:2]}.Encode())
	mustEdit(t, c, "/staff/edits/suggestions", url.Values{"reject": {first[2]}, "suggestion": first[3:]}.Encode())
	mustEdit(t, c, "/staff/edits/undo", "edit=2")
	if now := offered(); slices.Contains(now, first[0]) || !slices.Contains(now, first[1]) || slices.Contains(now, first[2]) {
		t.Errorf("offered %q at first, and now %q", first, now)
	}

	book := storetest.PutBook(t, lib.Store, "norway", model.Record{Title: "Norway, revised"}, "A new text.")
	subject := strings.TrimPrefix(first[0], "norway ")
	if got := site.Reader(t).Open("/subjects/" + subject).Words("#books"); len(book.Headings) != 1 || !strings.Contains(got, "Norway, revised") {
		t.Errorf("the book has %v, and the heading has %s", book.Headings, got)
	}
	accepted, err := lib.Store.AcceptedHeadings(ctx)
	if a := accepted[book.ID]; err != nil || len(a) != 1 || a[0].Key != subject || a[0].Who != "librarian" || a[0].Confidence <= 0 || a[0].When.IsZero() {
		t.Errorf("accepted %+v: %v", a, err)
	}
	if record, err := lib.Store.Record(ctx, book.ID); err != nil || len(record.Headings) > 0 {
		t.Errorf("the record gained %v: %v", record.Headings, err)
	}
}
