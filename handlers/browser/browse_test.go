//go:build browser

package browser

import (
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/polyshelf/polyshelf/handlers/sitetest"
	"github.com/polyshelf/polyshelf/store"
)

// openCanalTopic finds the sample's topic of canals, whatever it has been named.
func (b *tab) openCanalTopic() {
	b.t.Helper()
	b.open("/topics?q=canal")
	b.follow(".topic-list a")
}

func TestReaderLearnsWhatIsInTheLibrary(t *testing.T) {
	inEveryMode(t, sitetest.Sample(t), func(t *testing.T, b *tab) {
		b.open("/")
		b.expect(".stats | books")
		b.expect(".stats | published")
		if topics := b.texts(".features h3"); len(topics) < 10 {
			t.Errorf("the home page names only %q", topics)
		}
		b.follow("#topics .section-head a")
		b.submit("main input[name=q]", "canal")
		b.follow(".topic-list a")
		quoted := strings.Trim(b.expect(".quotations blockquote"), "…")
		b.follow(".quotations a")
		b.expect(".text mark | anal")
		b.expect(".text | " + quoted[:40])
	})
}

func TestReaderFollowsOneStrandOfABook(t *testing.T) {
	inEveryMode(t, sitetest.Sample(t), func(t *testing.T, b *tab) {
		b.open("/")
		b.submit("input[name=q]", "Egypt between two seas")
		b.follow("main a | Egypt between two seas")
		if shelves := b.texts(".bay h2"); len(slices.Compact(slices.Sorted(slices.Values(shelves)))) < 3 {
			t.Errorf("got the shelves %q, want three that differ", shelves)
		}
		if own := b.texts(".bay .volume | Egypt between"); len(own) > 0 {
			t.Errorf("the book stands on its own shelves: %q", own)
		}
		const canalShelf = `.bay:has(a[href$="word=canal"]) `
		b.expect(canalShelf + ".whereabouts a | p.")
		book := b.path()
		b.follow(canalShelf + ".shelf p a")
		b.expect(".text mark | anal")
		b.back()
		if b.path() != book {
			t.Fatalf("Back led to %s", b.path())
		}
		b.await("the shelf to be in view", `(box => box.bottom > 0 && box.top < innerHeight)(`+elements(canalShelf)+`[0].getBoundingClientRect())`)
	})
}

func TestReaderComparesTwoAccounts(t *testing.T) {
	inEveryMode(t, sitetest.Sample(t), func(t *testing.T, b *tab) {
		b.openCanalTopic()
		topic := b.path()
		b.toggle("input[name=book] | Panama")
		b.toggle("input[name=book] | New York")
		b.follow("button | Compare")
		b.expect("#shared b | canal")
		if passages := b.texts(".quotations blockquote"); len(passages) != 2 {
			t.Errorf("got the passages %q, want one from each book", passages)
		}
		word := b.expect("#second b")
		b.follow("#second b a")
		b.follow(".uses a")
		if marked := strings.Join(b.texts(".text mark"), " "); !strings.Contains(strings.ToLower(marked), strings.ToLower(word)) {
			t.Errorf("the page for %q marks %q", word, marked)
		}
		b.open(topic)
		b.follow(".sorting a | Most unusual")
		b.expect(".sorting [aria-current] | Most unusual")
	})
}

func TestArrowKeysTurnPagesExceptWhileTyping(t *testing.T) {
	b := newTab(t, sitetest.Sample(t), scripted)
	b.open("/books/egypt/pages/2?q=bread")
	b.navigate(chromedp.KeyEvent(kb.ArrowRight))
	b.fill("input[name=go]", "7"+kb.ArrowLeft)
	if got := b.path(); got != "/books/egypt/pages/3?q=bread" {
		t.Errorf("got %s, want page 3 with its query", got)
	}
}

// giveAuthorsAndDates brings out the bylines and charts that the sample has no use for.
func giveAuthorsAndDates(t *testing.T, site *sitetest.Site) {
	for i, key := range []string{"egypt", "panama", "new-york", "orleans"} {
		err := site.Library.Store.AmendEntry(t.Context(), key, func(e *store.Entry) {
			e.Correction.Authors, e.Correction.Year = &[]string{"Canal Society"}, new(1800+40*i)
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := site.Library.Search.Sync(t.Context()); err != nil {
		t.Fatal(err)
	}
}

func TestBrowsingPagesAreAccessible(t *testing.T) {
	site := sitetest.Sample(t)
	giveAuthorsAndDates(t, site)
	for _, m := range []mode{scripted, {name: "phone", width: phone.width, script: true}} {
		t.Run(m.name, func(t *testing.T) {
			b := newTab(t, site, m)
			b.openCanalTopic()
			topic := b.path()
			for _, path := range []string{
				"/", "/topics", "/topics?q=zzz", topic, topic + "/compare?book=panama&book=egypt",
				"/books", "/books/egypt", "/books/egypt" + topic, "/books/egypt" + topic + "/uses?word=canal",
				"/books/egypt/pages/9?topic=" + strings.TrimPrefix(topic, "/topics/"), "/books/egypt/pages/9?q=canal&lines=printed&go=x",
				"/authors", "/authors/canal-society", "/subjects", "/subjects/canals", "/search?q=canal+locks", "/search?q=zzzqq", "/books/egypt/search?q=canal", "/nowhere",
				"/search/senses?q=canal", "/analyse",
			} {
				b.open(path)
				b.audit()
			}
			b.fill("textarea", "A canal has locks, and barges pass along its towpath.")
			b.follow("main button | Analyse")
			b.expect("main table a | Canal")
			b.audit()
		})
	}
}
