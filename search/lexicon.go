package search

import (
	"strings"
	"sync"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/nearest"
	"github.com/polyshelf/polyshelf/model/query"
	"github.com/polyshelf/polyshelf/model/text"
)

// topicsPerWord is how many topics a word can lead to: those that use it most.
const topicsPerWord = 200

// lexicon is a model's lexicon, with ways into it that are made when first needed.
type lexicon struct {
	*model.Lexicon
	stemmer query.Stemmer
	byStem  func() map[string]forms
	// topics finds topics, by position, from their words.
	topics func() *nearest.Index
}

func newLexicon(words *model.Lexicon, stemmer query.Stemmer) *lexicon {
	l := &lexicon{Lexicon: words, stemmer: stemmer}
	l.byStem, l.topics = sync.OnceValue(l.gatherForms), sync.OnceValue(l.indexTopics)
	return l
}

func (l *lexicon) gatherForms() map[string]forms {
	byStem := make(map[string]forms, len(l.Vocabulary.Words))
	for i, word := range l.Vocabulary.Words {
		stem := l.stemmer.Stem(text.Plain(word))
		byStem[stem] = append(byStem[stem], int32(i))
	}
	return byStem
}

func (l *lexicon) indexTopics() *nearest.Index {
	means := make([]model.Vector, len(l.DCMs))
	for i, dcm := range l.DCMs {
		means[i] = dcm.Mean
	}
	return nearest.NewIndex(means, topicsPerWord)
}

// topicsUsing returns the topics, by position, that some words lead to.
func (l *lexicon) topicsUsing(words []queryWord) model.Vector {
	var topics model.Accumulator
	for _, w := range words {
		for _, form := range w.forms {
			topics.AddVector(l.topics().Postings(form), 1)
		}
	}
	return topics.Take()
}

// forms is the words of the vocabulary that share a stem.
type forms []int32

// formsOf returns the forms of a plain word.
func (l *lexicon) formsOf(word string) forms { return l.byStem()[l.stemmer.Stem(word)] }

// commonest returns, in plain spelling, the n most used words that have a prefix.
func (l *lexicon) commonest(prefix string, n int) (words []string) {
	v := &l.Vocabulary
	var uses model.Vector
	for word, _ := v.Find(prefix); int(word) < len(v.Words) && strings.HasPrefix(v.Words[word], prefix); word++ {
		uses = append(uses, model.Entry{Index: word, Value: float32(v.Counts[word])})
	}
	for _, e := range uses.Ranked(n) {
		words = append(words, text.Plain(v.Words[e.Index]))
	}
	return words
}

// known returns the words of a text that are in the vocabulary, in plain spelling.
func (l *lexicon) known(s string) []string {
	var words []string
	for w := range text.Words(s) {
		word := text.Fold(s[w.Start:w.End])
		if _, ok := l.Vocabulary.Find(word); ok {
			words = append(words, text.Plain(word))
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
