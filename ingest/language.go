package ingest

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/abadojack/whatlanggo"

	"github.com/polyshelf/polyshelf/ingest/decode"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/text"
)

const (
	samplePages = 12
	sampleBytes = 600 // Of each page.
	// fewestWords is the least that says anything about a language.
	fewestWords = 8
	// fewestLatinWords is the least that tells apart the languages of that script.
	fewestLatinWords = 25
)

// telltales are short words that are common in one language and rare in its
// neighbours, with the share of a text that they must make up. They tell Latin,
// which whatlanggo does not know, and spare English its slow count of trigrams.
var telltales = []struct {
	language string
	share    float64
	words    []string
}{
	{"en", 0.09, strings.Fields("the and of to that with for is from this which it be by are have you his not")},
	{"la", 0.04, strings.Fields("quod quae quam sed cum ut ad ab ex enim autem atque esse sunt etiam nec neque aut hoc quid quo eius tamen inter vel erat")},
}

// detectLanguage judges by pages from all through a text, since a preface may be
// in another language. It returns "" if it is unsure.
func detectLanguage(t *model.Text) string {
	sample := sampleOf(t.Pages)
	var words []string
	figures := 0
	for w := range text.Words(sample) {
		if word := sample[w.Start:w.End]; strings.ContainsFunc(word, unicode.IsDigit) {
			figures++
		} else {
			words = append(words, text.Fold(word))
		}
	}
	if len(words) < fewestWords {
		return ""
	}
	for _, telltale := range telltales {
		hits := 0
		distinct := map[string]bool{}
		for _, word := range words {
			if slices.Contains(telltale.words, word) {
				hits++
				distinct[word] = true
			}
		}
		if len(distinct) >= 3 && float64(hits) >= telltale.share*float64(len(words)) {
			return telltale.language
		}
	}
	guess := whatlanggo.Detect(strings.Join(words, " "))
	// The abbreviations in a table of figures look like anything.
	if !guess.IsReliable() || 5*figures > len(words) || guess.Script == unicode.Latin && len(words) < fewestLatinWords {
		return ""
	}
	return decode.Language(cmp.Or(guess.Lang.Iso6391(), guess.Lang.Iso6393()))
}

func sampleOf(pages []model.Page) string {
	var sample strings.Builder
	n := min(len(pages), samplePages)
	for i := range n {
		body := pages[(2*i+1)*len(pages)/(2*n)].Body()
		start := max(len(body)-sampleBytes*samplePages/n, 0) / 2
		sample.WriteString(strings.ToValidUTF8(body[start:len(body)-start], ""))
		sample.WriteByte('\n')
	}
	return sample.String()
}
