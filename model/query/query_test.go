package query

import (
	"net/url"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

// written shows a query in a regular form of its own syntax.
func written(q Query) string {
	var terms []string
	for _, t := range q {
		s := strings.Join(t.Words, "+")
		if t.Quoted {
			s = `"` + s + `"`
		}
		if len(t.Fields) == 1 {
			s = t.Fields[0].String() + ":" + s
		}
		if t.Excluded {
			s = "-" + s
		}
		terms = append(terms, s)
	}
	return strings.Join(terms, " ")
}

func TestParse(t *testing.T) {
	for typed, want := range map[string]string{
		`Les Misérables`:                    `les miserables`,
		`"natural selection" -Wallace`:      `"natural+selection" -wallace`,
		`“curly quotes” «et guillemets»`:    `"curly+quotes" "et+guillemets"`,
		`"unclosed phrase`:                  `"unclosed+phrase"`,
		`Author: Darwin title:"the origin"`: `author:darwin title:"the+origin"`,
		`-subject:fiction -"civil war"`:     `-subject:fiction -"civil+war"`,
		`well-known -well-known`:            `well known -well+known`,
		`Lincoln -- Biography`:              `lincoln biography`,
		`war - peace --history`:             `war peace history`,
		`Darwin: a life`:                    `darwin a life`,
		`title:`:                            `title`,
		`subtitle:x`:                        `subtitle x`,
		`大運河 史`:                             `大+運 運+河 史`,
		`"" - * ()`:                         ``,
	} {
		if got := written(Parse(typed)); got != want {
			t.Errorf("%s is read as %s, want %s", typed, got, want)
		}
	}
}

func TestPlainHasNoSyntax(t *testing.T) {
	if got := written(Plain(`title: "heat" -transfer`)); got != "title heat transfer" {
		t.Errorf("got %s", got)
	}
}

func TestSignificant(t *testing.T) {
	for typed, want := range map[string]string{
		`the thirty years war`: `thirty years war`,
		`to be or not to be`:   `to be or not to be`,
		`"the" -the lincoln's`: `"the" -the lincoln`,
	} {
		if got := written(Parse(typed).Significant("en")); got != want {
			t.Errorf("%s keeps %s, want %s", typed, got, want)
		}
	}
}

func TestSpans(t *testing.T) {
	const page = "The canals of the Govern-\nment, and the CAFÉ by the canal."
	for typed, want := range map[string][]string{
		`the canal`:             {"canals", "canal"},
		`"canal"`:               {"canal"},
		`"the government" cafe`: {"the Govern-\nment", "CAFÉ"},
		`"of the" "the govern"`: {"of the Govern"},
		`title:canal -cafe`:     nil,
	} {
		var got []string
		for _, s := range Parse(typed).Spans(page, "en") {
			got = append(got, page[s.Start:s.End])
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s marks %q, want %q", typed, got, want)
		}
	}
}

func TestAnyTextGivesOrderedSpans(t *testing.T) {
	piece := rapid.OneOf(rapid.SampledFrom([]string{`"`, "-", " ", "-\n", "title:", "a", "河", "ʼ", "\xff"}), rapid.StringN(0, 3, -1))
	rapid.Check(t, func(t *rapid.T) {
		s := strings.Join(rapid.SliceOf(piece).Draw(t, "text"), "")
		end := -1
		for _, span := range Parse(s).Spans(s, rapid.SampledFrom([]string{"en", "fr", "ar", "tr", "la"}).Draw(t, "language")) {
			if span.Start <= end || span.End <= span.Start || !utf8.RuneStart(s[span.Start]) {
				t.Fatalf("bad span %v", span)
			}
			end = span.End
		}
	})
}

// Every word of every book passes through a stemmer, so none may fail on any.
func TestStemmersTakeAnyWord(t *testing.T) {
	alphabet := rapid.SampledFrom([]string{"aeiouynrstlmdgkqjh", "аеиоыяюнстлвмьиш", "الوينتهمبفكسة", "aeisnæøıł河1"})
	rapid.Check(t, func(t *rapid.T) {
		word := rapid.StringOfN(rapid.RuneFrom([]rune(alphabet.Draw(t, "alphabet"))), 0, 12, -1).Draw(t, "word")
		for stemmer := range stemmers {
			if stem := stemmer.Stem(word); !utf8.ValidString(stem) {
				t.Fatalf("%s stems %q to %q", stemmer, word, stem)
			}
		}
	})
}

func TestLongQueriesAreCut(t *testing.T) {
	for _, typed := range []string{strings.Repeat("a ", 2*maxWords), `"` + strings.Repeat("a ", 2*maxWords)} {
		if n := len(Parse(typed).Words()); n != maxWords {
			t.Errorf("kept %d words", n)
		}
	}
}

func TestRequestSurvivesItsURL(t *testing.T) {
	v, _ := url.ParseQuery("q=bees&topic=3&topic=4&not_author=x&date=1850-1859&from=1800&to=1900&expand=0&drop=7&sense=2&scope=page&sort=title")
	if diff := cmp.Diff(v, ParseRequest(v).Values()); diff != "" {
		t.Error(diff)
	}
	v, _ = url.ParseQuery("q=+%ff%00+&from=soon&sort=nowhere&page=1e9&topic=")
	if diff := cmp.Diff(Request{}, ParseRequest(v)); diff != "" {
		t.Error(diff)
	}
}
