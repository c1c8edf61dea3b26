package web_test

import (
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/polyshelf/polyshelf/web"
)

func TestFormats(t *testing.T) {
	ctx := web.WithFrame(t.Context(), &web.Frame{
		BasePath: "/library", Path: "/authors/zoë", Query: url.Values{"q": {"a&b"}, "page": {"3"}},
	})
	for _, c := range [][2]string{
		{web.Number(0), "0"},
		{web.Number(-123), "-123"},
		{web.Number(1234567), "1,234,567"},
		{web.Count(1, "book"), "1 book"},
		{web.Percent(0.001), "under 1%"},
		{web.Percent(0.125), "13%"},
		{web.Duration(200 * time.Second), "3 min 20 s"},
		{web.Language("fr"), "French"},
		{web.Language(""), ""},
		{web.Sentence("no such run"), "No such run."},
		{web.AuthorName("Doubleday, Abner, 1819-1893"), "Abner Doubleday"},
		{web.AuthorName("Wells, H. G. (Herbert George), 1866-1946"), "H. G. Wells"},
		{web.AuthorName("Holmes, Oliver Wendell, Jr., 1841-1935"), "Oliver Wendell Holmes, Jr."},
		{web.AuthorName("Marcus Aurelius, Emperor of Rome, 121-180"), "Marcus Aurelius, Emperor of Rome"},
		{web.AuthorName("Homer, 751? BCE-651? BCE"), "Homer"},
		{web.AuthorName("Garnett, Constance, 1861-1946 [Translator]"), "Constance Garnett"},
		{web.AuthorName("United States. War Department"), "United States. War Department"},
		{web.AuthorName(","), ","},
		{web.ShortTitle("Walden : or, Life in the woods"), "Walden"},
		{web.ShortTitle("Abraham Lincoln: a History — Volume 01"), "Abraham Lincoln, vol.\u00a01"},
		{web.ShortTitle(strings.Repeat("Voyages ", 11) + "— Volume 09"), strings.Repeat("Voyages ", 9) + "Voyages… vol.\u00a09"},
		{web.ShortTitle("Twelve Years a Slave. Narrative of Solomon Northup, a Citizen of New-York"), "Twelve Years a Slave"},
		{web.ShortTitle("The Life and Adventures of Capt. John Smith and Mrs. Smith of Virginia"), "The Life and Adventures of Capt. John Smith and Mrs. Smith of Virginia"},
		{web.AuthorName("Charles F. Horne, Editor"), "Charles F. Horne, Editor"},
		{web.ShortTitle("France: the Revolution"), "France"},
		{web.Title("Walden : or, Life in the woods"), "Walden: or, Life in the woods"},
		{web.Shorten(strings.Repeat("運", 9), 4), "運運運運…"},
		{web.Shorten("The voyage of the Beagle", 16), "The voyage of…"},
		{string(web.URL(ctx, web.Here(ctx, "sort", "name"))), "/library/authors/zo%C3%AB?q=a%26b&sort=name"},
		{web.Here(ctx, "q", "", "page", "2"), "/authors/zo%C3%AB?page=2"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestPaginateGivesTheNearestPage(t *testing.T) {
	for page, want := range map[int]string{-1: "ab", 1: "ab", 2: "cd", 3: "e", 1 << 30: "e"} {
		if got, _ := web.Paginate([]byte("abcde"), page, 2); string(got) != want {
			t.Errorf("page %d: got %q, want %q", page, got, want)
		}
	}
}
