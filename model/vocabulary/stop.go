package vocabulary

import (
	_ "embed"
	"strings"
	"sync"

	"github.com/blevesearch/bleve/v2/analysis"
	"github.com/blevesearch/bleve/v2/analysis/lang/ar"
	"github.com/blevesearch/bleve/v2/analysis/lang/bg"
	"github.com/blevesearch/bleve/v2/analysis/lang/cs"
	"github.com/blevesearch/bleve/v2/analysis/lang/da"
	"github.com/blevesearch/bleve/v2/analysis/lang/de"
	"github.com/blevesearch/bleve/v2/analysis/lang/el"
	"github.com/blevesearch/bleve/v2/analysis/lang/en"
	"github.com/blevesearch/bleve/v2/analysis/lang/es"
	"github.com/blevesearch/bleve/v2/analysis/lang/fa"
	"github.com/blevesearch/bleve/v2/analysis/lang/fi"
	"github.com/blevesearch/bleve/v2/analysis/lang/fr"
	"github.com/blevesearch/bleve/v2/analysis/lang/hi"
	"github.com/blevesearch/bleve/v2/analysis/lang/hu"
	"github.com/blevesearch/bleve/v2/analysis/lang/it"
	"github.com/blevesearch/bleve/v2/analysis/lang/nl"
	"github.com/blevesearch/bleve/v2/analysis/lang/no"
	"github.com/blevesearch/bleve/v2/analysis/lang/pt"
	"github.com/blevesearch/bleve/v2/analysis/lang/ro"
	"github.com/blevesearch/bleve/v2/analysis/lang/ru"
	"github.com/blevesearch/bleve/v2/analysis/lang/sv"
	"github.com/blevesearch/bleve/v2/analysis/lang/tr"

	"github.com/polyshelf/polyshelf/model/text"
)

// Our own lists add the function words of older books to bleve's.
var (
	//go:embed stop/en.txt
	english []byte
	//go:embed stop/fr.txt
	french []byte
	//go:embed stop/de.txt
	german []byte
	//go:embed stop/la.txt
	latin []byte
)

var stopWords = sync.OnceValue(func() map[string]Set {
	sets := make(map[string]Set)
	for language, lists := range map[string][][]byte{
		"ar": {ar.ArabicStopWords}, "bg": {bg.BulgarianStopWords}, "cs": {cs.CzechStopWords},
		"da": {da.DanishStopWords}, "de": {de.GermanStopWords, german}, "el": {el.GreekStopWords},
		"en": {en.EnglishStopWords, english}, "es": {es.SpanishStopWords}, "fa": {fa.PersianStopWords},
		"fi": {fi.FinnishStopWords}, "fr": {fr.FrenchStopWords, french}, "grc": {el.GreekStopWords},
		"hi": {hi.HindiStopWords}, "hu": {hu.HungarianStopWords}, "it": {it.ItalianStopWords}, "la": {latin},
		"nl": {nl.DutchStopWords}, "no": {no.NorwegianStopWords},
		"pt": {pt.PortugueseStopWords}, "ro": {ro.RomanianStopWords}, "ru": {ru.RussianStopWords},
		"sv": {sv.SwedishStopWords}, "tr": {tr.TurkishStopWords},
	} {
		sets[language] = make(Set)
		for _, list := range lists {
			words := analysis.NewTokenMap()
			_ = words.LoadBytes(list) // Reading from memory cannot fail.
			for word := range words {
				sets[language][text.Plain(word)] = true
			}
		}
	}
	return sets
})

// Set is a set of words.
type Set map[string]bool

// NewSet returns the set of a string's space-separated words.
func NewSet(words string) Set {
	set := make(Set)
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// Has reports whether a word is in the set.
func (s Set) Has(word string) bool { return s[word] }

// IsStopWord reports whether a word is one of a language's function words. A
// book of unknown language is taken to be English.
func IsStopWord(language, word string) bool {
	if language == "" {
		language = "en"
	}
	return stopWords()[language][text.Plain(word)]
}

// IsAnyStopWord reports whether a word is a function word of any language of
// which old books quote much.
func IsAnyStopWord(word string) bool {
	for _, language := range []string{"en", "fr", "de", "la", "it", "es", "nl", "grc"} {
		if IsStopWord(language, word) {
			return true
		}
	}
	return false
}
