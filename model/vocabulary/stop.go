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

var ownLists = map[string][]byte{"de": german, "en": english, "fr": french, "la": latin}

var basicLists = map[string][]byte{
	"ar": ar.ArabicStopWords, "bg": bg.BulgarianStopWords, "cs": cs.CzechStopWords, "da": da.DanishStopWords,
	"de": de.GermanStopWords, "el": el.GreekStopWords, "en": en.EnglishStopWords, "es": es.SpanishStopWords,
	"fa": fa.PersianStopWords, "fi": fi.FinnishStopWords, "fr": fr.FrenchStopWords, "grc": el.GreekStopWords,
	"hi": hi.HindiStopWords, "hu": hu.HungarianStopWords, "it": it.ItalianStopWords, "nl": nl.DutchStopWords,
	"no": no.NorwegianStopWords, "pt": pt.PortugueseStopWords, "ro": ro.RomanianStopWords,
	"ru": ru.RussianStopWords, "sv": sv.SwedishStopWords, "tr": tr.TurkishStopWords,
}

var (
	stopWords      = sync.OnceValue(func() map[string]Set { return readLists(text.Plain, basicLists, ownLists) })
	basicStopWords = sync.OnceValue(func() map[string]Set { return readLists(ending, basicLists) })
)

// readLists joins each language's lists into one set, with every entry respelt.
func readLists(respell func(string) string, sources ...map[string][]byte) map[string]Set {
	sets := make(map[string]Set)
	for _, lists := range sources {
		for language, list := range lists {
			if sets[language] == nil {
				sets[language] = make(Set)
			}
			entries := analysis.NewTokenMap()
			_ = entries.LoadBytes(list) // Reading from memory cannot fail.
			for entry := range entries {
				sets[language][respell(entry)] = true
			}
		}
	}
	sets[""] = sets["en"]
	return sets
}

// ending returns an entry's last word, plain. Of "won't" and "let's", only that is
// never a word in its own right.
func ending(entry string) (last string) {
	for w := range text.Words(entry) {
		last = entry[w.Start:w.End]
	}
	return text.Plain(last)
}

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
func IsStopWord(language, word string) bool { return stopWords()[language][text.Plain(word)] }

// IsBasicStopWord is [IsStopWord] for a plain word of a query. Its lists are far shorter,
// because a reader means every word of "Great Expectations" or "thirty years war".
func IsBasicStopWord(language, word string) bool { return basicStopWords()[language][word] }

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
