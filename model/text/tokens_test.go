package text_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/text"
)

func TestJoints(t *testing.T) {
	for page, want := range map[string]text.Joint{
		"a b": text.Space, "a \nb": text.Space, "a-b": text.Hyphen, "a’b": text.Apostrophe,
		"a-\nb": text.LineHyphen, "a- \nb": text.LineHyphen, "a¬ \nb": text.LineHyphen, "a\u00adb": text.LineHyphen,
		"a, b": text.Pause, "a--\nb": text.Pause, "a- b": text.Pause,
		"a. B": text.Sentence, "a\n\nB": text.Sentence, "運河": text.Touching,
	} {
		if words := slices.Collect(text.Words(page)); len(words) != 2 || words[1].Joint != want {
			t.Errorf("%q: got %v, want two words with joint %d", page, words, want)
		}
	}
}

func TestPlainSpelling(t *testing.T) {
	for word, want := range map[string]string{"Theravāda": "theravada", "Œuvres": "oeuvres", "Straße": "strasse", "λόγος": "λογοσ", "किताब": "किताब"} {
		if got := text.Plain(word); got != want {
			t.Errorf("Plain(%q) = %q, want %q", word, got, want)
		}
	}
}

func TestTokensMatchTheWordsOfAnyPagesAndSurviveStorage(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var book model.Text
		for _, page := range rapid.SliceOfN(rapid.String(), 0, 5).Draw(t, "pages") {
			book.Pages = append(book.Pages, model.Page{Text: page})
		}
		data, _ := text.Tokenise(&book).MarshalBinary()
		var tokens text.Tokens
		if err := tokens.UnmarshalBinary(data); err != nil {
			t.Fatal(err)
		}
		for p, page := range book.Pages {
			same := func(w text.Word, token text.Token) bool {
				return tokens.Forms[token.Form()] == text.Normalise(page.Text[w.Start:w.End])
			}
			if !slices.EqualFunc(slices.Collect(text.Words(page.Text)), tokens.Pages[p], same) {
				t.Fatalf("page %q became %v of %q", page.Text, tokens.Pages[p], tokens.Forms)
			}
		}
	})
}

func TestDamagedTokensAreRefusedOrUsable(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var tokens text.Tokens
		if tokens.UnmarshalBinary(rapid.SliceOf(rapid.ByteRange(0, 12)).Draw(t, "data")) != nil {
			return
		}
		for _, token := range slices.Concat(tokens.Pages...) {
			if token.Form() >= len(tokens.Forms) {
				t.Fatalf("token %d has no form among %q", token, tokens.Forms)
			}
		}
	})
}
