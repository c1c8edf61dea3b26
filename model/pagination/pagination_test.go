package pagination_test

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/pagination"
)

var vocabulary = strings.Fields("barge lock towpath water horse bridge coal wharf tunnel summit keeper gate mile cargo " +
	"the of and with under slowly morning engine valley market iron stone reservoir company navigation toll")

// lines returns n lines of nine words, the same for the same seed.
func lines(seed, n int) string {
	random := rand.New(rand.NewPCG(uint64(seed), 1))
	all := make([]string, n)
	for i := range all {
		words := make([]string, 9)
		for j := range words {
			words[j] = vocabulary[random.IntN(len(vocabulary))] + string(rune('a'+random.IntN(26)))
		}
		all[i] = strings.Join(words, " ")
	}
	return strings.Join(all, "\n")
}

func repeat(n int, piece func(i int) string) string {
	var text strings.Builder
	for i := 1; i <= n; i++ {
		text.WriteString(piece(i))
	}
	return text.String()
}

func TestTidy(t *testing.T) {
	got := pagination.Tidy("\r\n one \r\ntwo\x00three\r\r\r four\t\n \n\n")
	if want := " one\ntwo three\n\n four"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLabel(t *testing.T) {
	for mark, want := range map[string]string{"[Pg 14]": "14", "{xii}": "xii", "p. 3": "3", "Page 7.": "7", "plate": "plate", "": ""} {
		if got := pagination.Label(mark); got != want {
			t.Errorf("Label(%q) = %q, want %q", mark, got, want)
		}
	}
}

func TestCutEndsPagesAtTheBestBreak(t *testing.T) {
	for name, tc := range map[string]struct{ text, ending string }{
		"paragraphs": {repeat(60, func(i int) string { return lines(i, 3) + ".\n" + lines(-i, 3) + " END\n\n" }), "END"},
		"sentences":  {repeat(300, func(i int) string { return lines(i, 1) + ". " }), "."},
		"bare lines": {repeat(300, func(i int) string { return lines(i, 1) + " END\n" }), "END"},
		"bare words": {strings.Repeat("word ", 3000), "word"},
		"no spaces":  {strings.Repeat("运河连接了两条河流。", 1000), "。"},
	} {
		text := pagination.Cut(tc.text)
		if n := len(text.Pages); n < 5 || n > 13 || text.Pagination != model.PagesInvented {
			t.Errorf("%s: %d %s pages", name, n, text.Pagination)
		}
		for _, page := range text.Pages {
			if !strings.HasSuffix(page.Text, tc.ending) {
				t.Errorf("%s: a page ends %q", name, page.Text[len(page.Text)-12:])
			}
		}
	}
	if n := len(pagination.Cut(strings.Repeat("word ", 480)).Pages); n != 1 {
		t.Errorf("a short text has %d pages", n)
	}
}

func TestRecoversPagesFromGarbledHeads(t *testing.T) {
	heads := map[int]string{7: "THE GRAXD CANAI,. ?", 12: "18 A HISTOKY OF", 20: "CHAPTER II."}
	text := pagination.Split(repeat(30, func(n int) string {
		head := fmt.Sprintf("THE GRAND CANAL. %d ", n)
		if n%2 == 0 {
			head = fmt.Sprintf("%d A HISTORY OF ", n)
		}
		if garbled, ok := heads[n]; ok {
			head = garbled
		}
		return head + "\n\n" + lines(n, 8) + "\n\n" + lines(-n, 8) + "\n\n\n\n"
	}))
	if text.Pagination != model.PagesRecovered || len(text.Pages) != 30 {
		t.Fatalf("%d %s pages", len(text.Pages), text.Pagination)
	}
	for i, page := range text.Pages {
		n := i + 1
		want := lines(n, 8) + "\n\n" + lines(-n, 8)
		if n == 20 {
			want = "CHAPTER II.\n\n" + want
		}
		if page.Body() != want || page.Label != strconv.Itoa(n) {
			t.Errorf("page %d is labelled %q and opens %.40q", n, page.Label, page.Body())
		}
	}
	if !strings.HasPrefix(text.Pages[6].Text, heads[7]) {
		t.Errorf("the head is not kept as printed: %.30q", text.Pages[6].Text)
	}
}

func TestMarksScanningNotices(t *testing.T) {
	notice := "This is a digital copy of a book that a library lent.\n\n" + lines(0, 30) + "\n\nat |http : //books . google . com/\n\n\n\n"
	marks := []string{"Digitized by Google", "Digitized by VjOOQ IC", "Digitized\n\n\n\nby Google"}
	text := pagination.Split(notice + repeat(12, func(n int) string { return lines(n, 16) + "\n\n\n\n" + marks[n%3] + "\n\n\n\n" }))
	var got, want []string
	for _, page := range text.Pages {
		got = append(got, strings.Fields(page.Body())...)
	}
	for n := range 12 {
		want = append(want, strings.Fields(lines(n+1, 16))...)
	}
	if strings.Join(got, " ") != strings.Join(want, " ") {
		t.Errorf("the bodies have %d words, want %d; they open %q", len(got), len(want), got[:8])
	}
}

func TestNumberedPartsAreNotPages(t *testing.T) {
	for name, text := range map[string]string{
		"chapters": repeat(20, func(n int) string { return fmt.Sprintf("CHAPTER %d\n\n%s\n\n\n", n, lines(n, 20)) }),
		"sections": repeat(30, func(n int) string { return fmt.Sprintf("%d.\n\n%s\n\n", n, lines(n, 5+n*n%47)) }),
		"speeches": repeat(90, func(n int) string { return "KEEPER.\n\n" + lines(n, 8) + "\n\n" }),
	} {
		if got := pagination.Split(text).Pagination; got != model.PagesInvented {
			t.Errorf("%s: pages are %s", name, got)
		}
	}
}

func TestFormFeeds(t *testing.T) {
	text := pagination.Split(repeat(8, func(n int) string {
		speeches := repeat(6, func(i int) string { return "KEEPER.\n" + lines(10*n+i, 2) + "\n" })
		return fmt.Sprintf("The Lock: a Play\n%s- %d -\n\f", speeches, n+40)
	}))
	if text.Pagination != model.PagesPrinted || len(text.Pages) != 8 {
		t.Fatalf("%d %s pages", len(text.Pages), text.Pagination)
	}
	page := text.Pages[2]
	if page.Label != "43" || !strings.HasPrefix(page.Body(), "KEEPER.") || !strings.HasSuffix(page.Body(), lines(36, 2)) {
		t.Errorf("page %q has the body %q", page.Label, page.Body())
	}
}

func TestAHeadBesideTheFirstLineIsNotText(t *testing.T) {
	for _, tc := range []struct{ within, want string }{{"", lines(3, 1)}, {"LECT. ", "LECT. "}} {
		pages := pagination.Split(repeat(12, func(n int) string {
			return "LECT. " + lines(n, 8) + "\n" + tc.within + lines(-n, 8) + "\f"
		})).Pages
		if body := pages[2].Body(); !strings.HasPrefix(body, tc.want) {
			t.Errorf("with %q within the pages, one opens %.20q", tc.within, body)
		}
	}
}

func TestPagesThatAreAllAlikeKeepTheirText(t *testing.T) {
	for _, page := range pagination.Split(strings.Repeat("bees make honey\f", 9)).Pages {
		if page.Body() != "bees make honey" {
			t.Errorf("body %q", page.Body())
		}
	}
}

func visible(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r < ' ' {
			return -1
		}
		return r
	}, s)
}

func TestSplitLosesNothing(t *testing.T) {
	piece := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{
		"\n", "\n\n\n\n", "\f", "\r\n", "\n\nDigitized by Google\n\n", "Digitized by the Internet Archive in 2007",
		"\n\n7 HEAD\n\n", "\n\nHEAD 8\n\n", "\n\n9\n\n", lines(1, 12), lines(2, 12),
	}))
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(piece, 20, 200).Draw(t, "pieces"), "")
		var paged strings.Builder
		for _, page := range pagination.Split(text).Pages {
			if !utf8.ValidString(page.Body()) {
				t.Fatalf("a margin splits a character: %+v", page)
			}
			paged.WriteString(page.Text)
		}
		if visible(paged.String()) != visible(text) {
			t.Fatal("the pages differ from the text")
		}
	})
}
