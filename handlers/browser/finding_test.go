//go:build browser

package browser

import (
	"slices"
	"strings"
	"testing"

	"github.com/polyshelf/polyshelf/handlers/sitetest"
	"github.com/polyshelf/polyshelf/model"
)

func TestReaderFindsASubjectInOtherWords(t *testing.T) {
	site := sitetest.Sample(t)
	giveAuthorsAndDates(t, site)
	inEveryMode(t, site, func(t *testing.T, b *tab) {
		const hits, throughTopic = ".hits .book-title", ".hits li:has(.badge) "
		b.open("/")
		b.submit("input[name=q]", "sluices")
		b.expect(".hits mark | luice")
		b.expect(throughTopic + ".reason | Found through")
		expanded := b.texts(hits)
		b.follow(throughTopic + ".match a")
		b.expect(".text mark")
		b.back()

		b.follow(".expansion a | Leave out")
		b.expect(".expansion a | Put back")
		b.back()
		b.follow("a | your words only")
		if exact := b.texts(hits); len(exact) >= len(expanded) || len(b.texts(throughTopic)) > 0 {
			t.Errorf("the exact search found %q, and the expanded one %q", exact, expanded)
		}

		b.submit("input[name=q]", "canal")
		b.submit("input[name=from]", "1830")
		b.follow(".facets a | Exclude Canal Society")
		b.expect(".limits | 1830")
		private := newTab(t, site, b.mode)
		private.open(b.path())
		if here, there := b.texts(hits), private.texts(hits); len(here) == 0 || !slices.Equal(here, there) {
			t.Errorf("got %q here and %q in another window", here, there)
		}

		b.open("/")
		b.submit("input[name=q]", "zzqxv")
		b.expect(".empty | Nothing was found")
	})
}

func TestReaderFindsReadsAndCitesAKnownBook(t *testing.T) {
	site := sitetest.Sample(t)
	var link, text string
	inEveryMode(t, site, func(t *testing.T, b *tab) {
		const title = "Around Orléans"
		b.open("/")
		b.submit("input[name=q]", "around orleens")
		b.expect(".correction | orl")
		b.submit("input[name=q]", "around orleans")
		if first := b.expect(".hits .book-title"); !strings.HasPrefix(first, title) {
			t.Errorf("got %q first", first)
		}
		b.follow(".hits .book-title")
		b.submit("main input[name=q]", `"the canal"`)
		b.follow(".match a")
		first := b.expect(".position")
		b.follow("a | Next match")
		b.expect(".text mark | anal")
		if b.expect(".position") == first {
			t.Errorf("the next match is also on %s", first)
		}

		b.submit("input[name=go]", "2")
		b.expect(".position | Page 2 of")
		b.follow("#page-topics a | Highlight")
		b.expect(".text mark")
		b.toggle(".cite summary")
		_, link, _ = strings.Cut(b.expect("#citation | "+title), site.URL)
		text = b.expect(".text")
	})

	retraining := model.RunOptions{Settings: model.Settings{Seed: 2}, Publish: true}
	if _, err := site.Library.Jobs.Train(t.Context(), retraining, nil); err != nil {
		t.Fatal(err)
	}
	b := newTab(t, site, desktop)
	b.open(link)
	if got := b.expect(".text"); got != text {
		t.Errorf("after retraining, %s shows %q, want %q", link, got, text)
	}
}
