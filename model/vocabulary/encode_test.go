package vocabulary_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/text"
	"github.com/polyshelf/polyshelf/model/vocabulary"
)

func pagesOf(book string) *text.Tokens {
	var t model.Text
	for page := range strings.SplitSeq(book, "\f") {
		t.Pages = append(t.Pages, model.Page{Text: page})
	}
	return text.Tokenise(&t)
}

const otherBook = "The merchants met Lincoln, and Lincoln met the merchants; so did Lincoln. A long, round sea coast, a gain again and again. Coast, sea."

func TestEncoding(t *testing.T) {
	for name, c := range map[string]struct{ book, want string }{
		"stop words, numbers and numerals": {"The sea of 1812, xiv", "sea"},
		"a hyphen at a line's end":         {"the mer- \nchants met", "merchants met"},
		"a hyphen at a page's end":         {"the mer-\fchants met", "merchants|met"},
		"two words at a line's end":        {"the sea-\ncoast", "sea coast"},
		"two words at a page's end":        {"the sea-\fcoast round", "sea|round"},
		"halves of an unknown word":        {"the pro-\nperty round", "round"},
		"a dropped hyphen":                 {"we met Lin coln, and Lin coln met us", "met lincoln lincoln met"},
		"words that only look split":       {"a gain, a round", "gain round"},
	} {
		t.Run(name, func(t *testing.T) {
			var tally vocabulary.Tally
			tokens := pagesOf(c.book)
			tally.Add(pagesOf(otherBook), "en")
			tally.Add(tokens, "en")
			v, _ := tally.Vocabulary(nil)
			d, origins := vocabulary.NewEncoder(&v).Encode(tokens, "en")
			var pages []string
			for p, page := range d.Pages {
				var words []string
				for i, word := range page {
					words = append(words, v.Words[d.Words[word]])
					if int(origins[p][i].Word) >= len(tokens.Pages[p]) {
						t.Errorf("token %d of page %d comes from beyond it", i, p)
					}
				}
				pages = append(pages, strings.Join(words, " "))
			}
			if got := strings.Join(pages, "|"); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestVocabularyKeepsCapitalsAndDropsLibrariansStopWords(t *testing.T) {
	var tally vocabulary.Tally
	tally.Add(pagesOf(otherBook), "en")
	v, _ := tally.Vocabulary([]string{"round"})
	if want := []string{"coast", "gain", "Lincoln", "long", "merchants", "met", "sea"}; !slices.Equal(v.Forms, want) {
		t.Errorf("got %q, want %q", v.Forms, want)
	}
}

func TestAnIndexPageHasNoTokens(t *testing.T) {
	prose := strings.Repeat("It was to the coast that the merchants had come. ", 5)
	index := strings.Repeat("Coast, 12, 40; merchants of, 7; sea, 3, 19. ", 5)
	for language, want := range map[string][]bool{"en": {true, true, false}, "fi": {true, true, true}} {
		tokens := pagesOf(prose + "\f" + prose + "\f" + index)
		var tally vocabulary.Tally
		tally.Add(tokens, language)
		v, _ := tally.Vocabulary(nil)
		d, _ := vocabulary.NewEncoder(&v).Encode(tokens, language)
		for p, page := range d.Pages {
			if kept := len(page) > 0; kept != want[p] {
				t.Errorf("read as %s, page %d has %d tokens", language, p+1, len(page))
			}
		}
	}
}

func TestNewDocumentRenumbersWordsInOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.SliceOf(rapid.Int32Range(0, 300)).Draw(t, "words")
		d := vocabulary.NewDocument([][]int32{slices.Clone(words)})
		if want := slices.Compact(slices.Sorted(slices.Values(words))); !slices.Equal(d.Words, want) {
			t.Fatalf("its words are %v, want %v", d.Words, want)
		}
		for i, position := range d.Pages[0] {
			if d.Words[position] != words[i] {
				t.Fatalf("token %d is word %d, want %d", i, d.Words[position], words[i])
			}
		}
	})
}
