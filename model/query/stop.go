package query

import (
	"sync"

	"github.com/blevesearch/bleve/v2/analysis"
	"github.com/blevesearch/bleve/v2/analysis/lang/de"
	"github.com/blevesearch/bleve/v2/analysis/lang/en"
	"github.com/blevesearch/bleve/v2/analysis/lang/es"
	"github.com/blevesearch/bleve/v2/analysis/lang/fr"
	"github.com/blevesearch/bleve/v2/analysis/lang/it"
	"github.com/blevesearch/bleve/v2/analysis/lang/nl"
	"github.com/blevesearch/bleve/v2/analysis/lang/pt"
	"github.com/blevesearch/bleve/v2/analysis/lang/ru"
)

// stopLists are far shorter than those that training uses, because a reader means
// every word of "Great Expectations" or "thirty years war".
var stopLists = map[Stemmer]func() analysis.TokenMap{
	"de": stopList(de.GermanStopWords), "en": stopList(en.EnglishStopWords), "es": stopList(es.SpanishStopWords),
	"fr": stopList(fr.FrenchStopWords), "it": stopList(it.ItalianStopWords), "nl": stopList(nl.DutchStopWords),
	"pt": stopList(pt.PortugueseStopWords), "ru": stopList(ru.RussianStopWords),
}

func stopList(list []byte) func() analysis.TokenMap {
	return sync.OnceValue(func() analysis.TokenMap {
		listed, plain := analysis.NewTokenMap(), analysis.NewTokenMap()
		_ = listed.LoadBytes(list) // Reading from memory cannot fail.
		for entry := range listed {
			// Of "won't" and "let's", only the ending is never a word in its own right.
			if words := PlainWords(entry); len(words) > 0 {
				plain.AddToken(words[len(words)-1])
			}
		}
		return plain
	})
}

func isStopWord(language, word string) bool {
	list := stopLists[StemmerOf(language)]
	return list != nil && list()[word]
}
