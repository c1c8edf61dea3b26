package searching

import (
	"github.com/polyshelf/polyshelf/model/query"
	"github.com/polyshelf/polyshelf/model/text"
)

// relatedWords returns those of an expansion's words that also lead one of its topics,
// spelled as the topic has them. The others come from a few pages, and often by accident.
func relatedWords(e query.Expansion) []string {
	stem := func(word string) string { return query.StemmerOf("").Stem(text.Plain(text.Fold(word))) }
	spellings := make(map[string]string)
	for _, t := range e.Topics {
		for _, w := range t.Words {
			if key := stem(w.Word); spellings[key] == "" {
				spellings[key] = w.Word
			}
		}
	}
	var words []string
	for _, word := range e.Words {
		if spelling := spellings[stem(word)]; spelling != "" {
			words = append(words, spelling)
		}
	}
	return words
}
