package typeset_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/polyshelf/polyshelf/web/typeset"
)

func markup(t *testing.T, runs []typeset.Run) string {
	t.Helper()
	var html strings.Builder
	if err := typeset.Runs(runs).Render(t.Context(), &html); err != nil {
		t.Fatal(err)
	}
	return html.String()
}

func marking(body string, words ...string) typeset.Text {
	marks := typeset.MarkWords(body, func(_ int, word string) bool { return strings.Contains(" "+strings.Join(words, " ")+" ", " "+word+" ") })
	return typeset.Text{Body: body, Marks: marks, Printed: true}
}

const wrapped = "The barge lay all night below the lock, and in the morning the keeper\ncame down from his cottage with a lantern to open the lower gates for\nMr. Hale."

func TestLineBreaksAreKeptOnlyWhereTheyAreTheAuthors(t *testing.T) {
	for paragraph, want := range map[string]typeset.Form{
		wrapped: typeset.Prose,
		"It was a long way round by the towpath, and so we took the road through\nLondon instead.": typeset.Prose,
		"One line, however long it may be.":                                                                                  typeset.Prose,
		"The water rose, the gates swung wide,\nThe horse leaned on the line;":                                               typeset.Verse,
		"  Along the cut we made our way from early morning light,\n  And tied up at the bottom lock a little before night.": typeset.Verse,
		"el agua sube\nla puerta cede\nel barco pasa":                                                                        typeset.Verse,
		"Coal      12    tons\nLime       4    tons":                                                                         typeset.Tabular,
		"CHAPTER IV.\nTHE SUMMIT":                                                                                            typeset.Title,
	} {
		got := typeset.Text{Body: wrapped + "\n \n" + paragraph + "\n"}.Paragraphs()
		if len(got) != 2 || got[1].Form != want {
			t.Errorf("%q: got %+v, want a second paragraph of the form %s", paragraph, got, want)
		}
	}
}

func TestProseIsMendedAndEscaped(t *testing.T) {
	const lead = "A line that is long enough to be a full one ends in the word "
	for _, c := range []struct {
		body, want string
		printed    bool
	}{
		{"aque-\nduct.", "<mark>aqueduct</mark>.", true},
		{"Anglo-\nDutch.", "Anglo-Dutch.", true},
		{"well-\nknown.", "well-known.", false},
		{"_very_ odd--so ____ said", "<i>very</i> odd—so ____ said", false},
		{"a_b <script>", "a_b &lt;script&gt;", false},
	} {
		text := marking(lead+c.body, "aque")
		text.Printed = c.printed
		if got := markup(t, text.Paragraphs()[0].Runs); got != lead+c.want {
			t.Errorf("%q: got %q, want %q", c.body, strings.TrimPrefix(got, lead), c.want)
		}
	}
}

func TestExcerptTakesWholeSentencesAroundTheMarks(t *testing.T) {
	filler := strings.Repeat("Nothing happens here. ", 20)
	got := markup(t, marking(filler+"Mr. Hale took the barge to the lock. "+filler, "barge", "lock").Excerpt(70))
	if want := "Mr. Hale took the <mark>barge</mark> to the <mark>lock</mark>. Nothing happens here."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnyTextIsSetWhole(t *testing.T) {
	pieces := []string{"lock", "Écluse", "運河", " ", "\n", "\n\n", "-", "--", "_", ".", "¬", "\t", "    "}
	letters := func(s string) string {
		return strings.Join(strings.FieldsFunc(s, func(r rune) bool { return strings.ContainsRune(" \n\t-—_.¬", r) }), "")
	}
	joined := func(runs []typeset.Run) string {
		var s strings.Builder
		for _, run := range runs {
			s.WriteString(run.Text)
		}
		return s.String()
	}
	rapid.Check(t, func(t *rapid.T) {
		text := marking(strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "pieces"), ""), "lock", "河")
		var runs []typeset.Run
		for _, p := range text.Paragraphs() {
			runs = append(runs, p.Runs...)
		}
		if set := joined(runs); letters(set) != letters(text.Body) {
			t.Fatalf("set as %q", set)
		}
		if printed := joined(text.AsPrinted()[0].Runs); printed != text.Body {
			t.Fatalf("printed as %q", printed)
		}
		if excerpt := joined(text.Excerpt(rapid.IntRange(1, 60).Draw(t, "size"))); !utf8.ValidString(excerpt) {
			t.Fatalf("excerpted as %q", excerpt)
		}
	})
}

func TestAnExcerptDoesNotEndAtATitle(t *testing.T) {
	text := typeset.Text{Body: "The steamer was hardly fit to ship cotton on. Capt. Smith thought otherwise, and said so."}
	if got := text.Excerpt(54); len(got) != 1 || !strings.HasSuffix(got[0].Text, "cotton on.") {
		t.Errorf("got %v", got)
	}
}
