//go:build browser

package browser

import (
	"encoding/xml"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/polyshelf/polyshelf/handlers/sitetest"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/store"
	"github.com/polyshelf/polyshelf/store/storetest"
)

// untidySample serves the sample with something to find: no record says Bees, one says
// Canals without cause, and two booklets have been scanned twice.
func untidySample(t *testing.T) *sitetest.Site {
	t.Helper()
	site, ctx := sitetest.Sample(t), t.Context()
	lib := site.Library
	snapshot := func() *collection.Snapshot {
		s, err := lib.Snapshot(ctx)
		if err != nil {
			t.Fatal(err)
		}
		return s
	}
	check := func(_ any, err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	for _, b := range snapshot().Books {
		headings := slices.DeleteFunc(slices.Clone(b.Headings), func(h model.Heading) bool { return strings.Contains(strings.ToLower(h.String()), "bee") })
		if b.Key == "japan" {
			headings = append(headings, model.ParseHeading("Canals", model.LCSH))
		}
		check(nil, lib.Store.AmendEntry(ctx, b.Key, func(e *store.Entry) { e.Correction.Headings = &headings }))
	}
	for _, key := range []string{"bath", "vienna"} {
		b := snapshot().Book(key)
		pages, err := lib.Store.Pages(ctx, b.ID, 1, b.Pages)
		check(nil, err)
		texts := []string{"Scanned again."}
		for _, page := range pages {
			texts = append(texts, page.Text)
		}
		storetest.PutBook(t, lib.Store, key+"-again", model.Record{Title: b.Title, Language: b.Language}, texts...)
	}
	check(lib.Jobs.Shelve(ctx))
	check(lib.Suggestions.Current(ctx, snapshot()))
	return site
}

func librarianTab(t *testing.T, site *sitetest.Site, m mode) *tab {
	t.Helper()
	b := newTab(t, site, m)
	b.signIn(site, model.RoleLibrarian)
	b.open("/staff")
	return b
}

// download fetches what a link leads to, as the librarian.
func (b *tab) download(target string) string {
	b.t.Helper()
	b.expect(target)
	return b.site.Librarian(b.t).Open(evaluate[string](b, elements(target)+`[0].getAttribute("href")`)).Body
}

// cell is the selector of a column's cell in a row of a table, counting from 1.
func cell(row int, column string) string {
	return fmt.Sprintf(`tbody tr:nth-child(%d) [data-label="%s"] `, row, column)
}

func TestLibrarianAuditsAHeading(t *testing.T) {
	site := sitetest.Sample(t)
	for _, m := range []mode{phone, keyboard} {
		b := librarianTab(t, site, m)
		b.follow(".office-bar a | Headings")
		b.submit("main [name=q]", "railr panam")
		b.follow("tbody a | Railroads — Panama — History")
		b.expect(".notice.warn | only hints")
		b.follow(".switch a | Main term")
		b.expect(cell(1, "Evidence") + "| strong")
		topic, both := b.expect(cell(1, "Topic")+"a"), b.expect(cell(1, "Both"))
		if file := b.download(".download a"); !strings.Contains(file, topic) {
			t.Errorf("%q is not in %s", topic, file)
		}
		b.follow(cell(1, "Both") + "a")
		if books := b.texts("tbody tr"); fmt.Sprint(len(books)) != both {
			t.Errorf("a count of %s opens %q", both, books)
		}
		b.follow(".tabs a | Neither")
		b.expect("tbody tr")
	}
}

func TestLibrarianCataloguesABookWithoutSubjects(t *testing.T) {
	b := librarianTab(t, untidySample(t), phone)
	b.follow(".office-bar a | Suggestions")
	b.follow(".tabs a | Books without headings")
	b.follow("tbody a | Catalogue")
	const heading = `[data-label="Suggested heading"]`
	offered := b.texts(heading)
	// A page shows five, unless fewer of the sample's headings have any confidence.
	if len(offered) < 3 || len(offered) > 5 {
		t.Fatalf("offered %q", offered)
	}
	b.expect(cell(1, "Similar books that carry it") + "a")
	b.follow(cell(1, "Supporting pages") + "a")
	b.expect(".text mark")
	b.back()

	b.toggle(cell(1, "Tick") + "input")
	b.toggle(cell(2, "Tick") + "input")
	b.follow(".batch button | Accept")
	rejected := b.expect(heading)
	b.follow("tbody button | Reject")
	b.follow("#decided button | Undo: Accepted “" + strings.ReplaceAll(offered[1], "—", "--") + "”")
	if got, now := b.texts("#headings li"), b.texts(heading); !slices.Equal(got, offered[:1]) || slices.Contains(now, rejected) {
		t.Errorf("of %q the book has %q, and is offered %q", offered, got, now)
	}

	var export struct {
		Fields []struct {
			Tag   string   `xml:"tag,attr"`
			Parts []string `xml:"subfield"`
		} `xml:"record>datafield"`
	}
	b.check(xml.Unmarshal([]byte(b.download("a | Export MARCXML")), &export))
	var added []string
	for _, f := range export.Fields {
		// An added field opens or closes with its link to an 883.
		if text := strings.Join(f.Parts, " "); strings.HasPrefix(f.Tag, "6") && f.Tag != "653" && strings.Contains(text, `\p`) {
			added = append(added, text)
		}
	}
	if main, _, _ := strings.Cut(offered[0], " — "); len(added) != 1 || !strings.Contains(added[0], main) {
		t.Errorf("the export adds %q", added)
	}
}

func TestLibrarianFindsWhatTheCatalogueMisses(t *testing.T) {
	b := librarianTab(t, untidySample(t), desktop)
	b.follow(".office-bar a | Gaps")
	b.follow(cell(1, "Topic") + "a")
	b.expect(".quotations mark")
	b.back()

	b.follow(".tabs a | Headings not borne out")
	b.follow(".switch a | With forms and genres")
	b.toggle("tbody input | “Canals” on")
	b.submit(".batch [name=note]", "=Ask the cataloguer")
	b.expect(".done | Reviewed “Canals”")
	b.follow(".switch a | Reviewed (1)")
	if file := b.download(".download a"); !strings.Contains(file, "'=Ask the cataloguer,librarian") {
		t.Errorf("the export is %s", file)
	}
	b.follow("tbody button | Undo")
	b.expect(".switch a | Reviewed (0)")
}

func TestLibrarianTidiesTheTopics(t *testing.T) {
	b := librarianTab(t, sitetest.Sample(t), desktop)
	reader := newTab(t, b.site, desktop)
	b.follow(".office-bar a | Topics")
	b.follow(".tabs a | Shown")
	list, names := b.path(), b.texts(`[data-label="Topic"] a`)
	paths := evaluate[[]string](b, elements(`[data-label="Topic"] a`)+`.map(a => a.pathname.replace("/staff", ""))`)

	b.follow(cell(1, "Topic") + "a")
	word, _, _ := strings.Cut(b.expect(".topic-words"), ",")
	b.fill("[name=note]", "Only what the pages say.")
	b.submit("main [name=name]", "A better name")
	b.open(list)
	b.toggle(cell(3, "Tick") + "input")
	b.follow(".batch button | Hide")
	b.toggle(cell(1, "Tick") + "input")
	b.toggle(cell(2, "Tick") + "input")
	b.follow(".batch button | Merge")
	b.follow("a | Blocked words")
	b.submit("input[type=search][name=word]", word)

	reader.open(paths[1])
	reader.expect("h1 | A better name")
	reader.expect(".lede | Only what the pages say.")
	if words := reader.texts(".topic-words a"); reader.path() != paths[0] || slices.Contains(words, word) {
		t.Errorf("%s shows %q after %q was blocked", reader.path(), words, word)
	}
	reader.open(paths[2])
	if reader.expect("h1") == names[2] {
		t.Errorf("%q is not hidden", names[2])
	}

	b.follow(".office-bar a | Log")
	b.expect(cell(1, "Who") + "| librarian")
	b.expect(cell(1, "When") + "time")
	b.follow("tbody button | Undo: Merged")
	if reader.open(paths[1]); reader.path() != paths[1] {
		t.Errorf("%s still leads to %s", paths[1], reader.path())
	}
}

func TestLibrarianDecidesWhetherToTrustTheModel(t *testing.T) {
	b := librarianTab(t, untidySample(t), phone)
	b.follow(".office-bar a | Quality")
	for _, method := range []string{"suggestions", "TF-IDF", "Most frequent"} {
		b.expect("#methods-table tbody tr | " + method)
	}
	b.expect("#methods-table " + cell(1, "Books scored"))
	b.follow(".switch a | Worst first")
	b.follow("#accuracy-table tbody a")
	b.expect(".kicker | Heading")
	b.back()

	b.follow("a | Rate the names")
	b.toggle(cell(1, "Rating") + "input | good")
	b.toggle(cell(2, "Rating") + "input | wrong")
	b.follow("button | Save ratings")
	b.expect("#verdict | 1 good, 0 fair and 1 wrong")

	b.follow(".office-bar a | Editions")
	b.follow("tbody button | One work")
	b.follow("tbody button | Reject")
	b.follow(".tabs a | Decided (2)")
	if got := b.texts(`[data-label="Decision"]`); !slices.Equal(got, []string{"one work", "rejected"}) {
		t.Errorf("decided %q", got)
	}
}

func TestWorkbenchIsAccessible(t *testing.T) {
	site := untidySample(t)
	wide := librarianTab(t, site, scripted)
	wide.open("/staff/suggestions/norway")
	wide.toggle("[data-tick-all]")
	wide.follow(".batch button | Reject")
	wide.expect(".done | more edits")
	narrow := librarianTab(t, site, mode{name: "scripted phone", width: 320, script: true})
	for i, path := range []string{
		"?done=1", "/topics?show=shown", "/topics/1", "/topics/words?q=ca", "/headings?scope=main", "/headings/canals", "/headings/canals?topic=1&show=neither",
		"/gaps", "/gaps?show=unsupported", "/suggestions", "/suggestions/norway", "/editions", "/quality", "/quality/names", "/log",
	} {
		tabs := []*tab{wide, narrow}
		for _, b := range tabs {
			b.open("/staff" + path)
		}
		tabs[i%2].audit()
	}
}
