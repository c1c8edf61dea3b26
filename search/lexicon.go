package search

import (
	"sync"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/query"
	"github.com/polyshelf/polyshelf/model/text"
)

// lexicon is a model's lexicon, with the forms of each word gathered.
type lexicon struct {
	*model.Lexicon
	stemmer query.Stemmer
	byStem  func() map[string][]int32
}

func newLexicon(words *model.Lexicon, stemmer query.Stemmer) *lexicon {
	return &lexicon{words, stemmer, sync.OnceValue(func() map[string][]int32 {
		byStem := make(map[string][]int32)
		for i, word := range words.Vocabulary.Words {
			stem := stemmer.Stem(text.Plain(word))
			byStem[stem] = append(byStem[stem], int32(i))
		}
		return byStem
	})}
}

// forms is the words of the vocabulary that share a stem.
type forms []int32

// formsOf returns the forms of a plain word.
func (l *lexicon) formsOf(word string) forms { return l.byStem()[l.stemmer.Stem(word)] }

// known returns the words of a text that are in the vocabulary, folded.
func (l *lexicon) known(s string) []string {
	var words []string
	for w := range text.Words(s) {
		word := text.Fold(s[w.Start:w.End])
		if _, ok := l.Vocabulary.Find(word); ok {
			words = append(words, word)
		}
	}
	return words
}

// uses counts the forms in the library.
func (l *lexicon) uses(f forms) float64 {
	var uses float64
	for _, word := range f {
		uses += float64(l.Vocabulary.Counts[word])
	}
	return uses
}

// queryWord is a word of a query that the model knows.
type queryWord struct {
	forms forms
	// frequency is the forms' share of the library's words.
	frequency float64
	// earlier counts its uses earlier in the query.
	earlier int
}

func (l *lexicon) queryWords(q query.Query) []queryWord {
	var words []queryWord
	seen := make(map[int32]int)
	for _, t := range q {
		for _, word := range t.Words {
			if f := l.formsOf(word); len(f) > 0 {
				words = append(words, queryWord{f, l.uses(f) / float64(l.Vocabulary.TokenCount), seen[f[0]]})
				seen[f[0]]++
			}
		}
	}
	return words
}
