package naming

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/text"
	"github.com/polyshelf/polyshelf/model/vocabulary"
)

// A topic's candidate words are its own most telling ones, and then those that most
// mark its best pages, whichever topic they were given there.
const (
	tellingWords = 40
	gistWords    = 20
)

// term is a word or phrase that could name a topic.
type term struct {
	text  string
	words []int32
	// uses counts it in the topic.
	uses     float64
	features features
}

// terms returns a topic's candidate terms with their features.
func (n *Namer) terms(e *Evidence) []term {
	telling := n.vocabulary.Telling(e.Mean, tellingWords)
	if len(telling) == 0 {
		return nil
	}
	marking := e.Gist.Words.Map(func(w model.Entry) float64 { return float64(w.Value) * n.distinction(w.Index, e) }).Ranked(gistWords)
	var terms []term
	ranks := make(map[int32]int, tellingWords+gistWords)
	for i, word := range slices.Concat(telling, marking) {
		if ranks[word.Index] > 0 {
			continue
		}
		forms := n.numbers(word.Index, e.Mean, e.Gist.Words)
		for _, form := range forms {
			ranks[form] = cmp.Or(ranks[form], i+1)
		}
		terms = append(terms, n.wordTerm(forms, e, telling[0].Index))
	}
	for _, phrase := range e.Phrases {
		terms = append(terms, n.phraseTerm(phrase, e, telling[0].Index))
	}
	titled := n.titled(e)
	for i := range terms {
		n.describe(&terms[i], e, ranks, titled)
	}
	return terms
}

// titled returns the support for each stem in the titles of a topic's books.
func (n *Namer) titled(e *Evidence) map[string]support {
	return n.catalogue.survey(e.Books, func(book *entry) vocabulary.Set { return book.titleStems })
}

// distinction is how much likelier a word is on a topic's best pages than on any page, in nats.
func (n *Namer) distinction(word int32, e *Evidence) float64 {
	const pageTokens, smoothing = 100, 0.01
	return math.Log((float64(e.Gist.Words.At(word)) + smoothing) / (pageTokens*n.vocabulary.Frequency(word) + smoothing))
}

// wordTerm makes one term of a word's forms.
func (n *Namer) wordTerm(forms []int32, e *Evidence, firstWord int32) term {
	t := term{text: e.Form(forms[0], n.vocabulary), words: forms[:1]}
	f := &t.features
	var weight, uses, inPhrase float64
	for _, w := range forms {
		weight, uses = weight+float64(e.Mean.At(w)), uses+float64(e.Counts.At(w))
		f[spread] = max(f[spread], float64(e.Spread.At(w)))
		f[coverage] = max(f[coverage], math.Sqrt(float64(e.Gist.Words.At(w))))
		f[distinction] = max(f[distinction], n.distinction(w, e))
		for _, phrase := range e.Phrases {
			if slices.Contains(phrase.Words, w) {
				inPhrase = max(inPhrase, float64(phrase.Count))
			}
		}
	}
	f[probability] = math.Log(min(2, weight/float64(e.Mean.At(firstWord))) + 0.01)
	t.uses = max(uses, inPhrase, 1)
	f[absorbed] = inPhrase / t.uses
	return t
}

func (n *Namer) phraseTerm(phrase Phrase, e *Evidence, firstWord int32) term {
	t := term{text: n.phraseForm(phrase), words: phrase.Words, uses: float64(phrase.Count)}
	f, count := &t.features, float64(phrase.Count)
	f[isPhrase], f[coverage] = 1, 1
	f[probability] = math.Log(min(1, count/float64(max(1, e.Counts.At(firstWord)))) + 0.01)
	f[phraseBooks] = math.Log(float64(phrase.Books))
	f[spread] = min(1, float64(phrase.Books)/float64(max(1, len(e.Books))))
	for _, w := range phrase.Words {
		f[coverage] = min(f[coverage], math.Sqrt(float64(e.Gist.Words.At(w))))
		f[distinction] += n.distinction(w, e) / float64(len(phrase.Words))
		// A word of General Language has few counts in the topic, and proves no bond.
		if uses := float64(e.Counts.At(w)); uses >= count/2 {
			f[bond] = max(f[bond], min(1, count/uses))
		}
	}
	return t
}

// phraseForm keeps a phrase as it was printed, unless that was in capitals.
func (n *Namer) phraseForm(p Phrase) string {
	if strings.ContainsFunc(p.Text, unicode.IsLower) {
		return p.Text
	}
	var b strings.Builder
	end := 0
	for w := range text.Words(p.Text) {
		word := text.Fold(p.Text[w.Start:w.End])
		if index, ok := n.vocabulary.Find(word); ok {
			word = n.vocabulary.Forms[index]
		}
		b.WriteString(p.Text[end:w.Start] + word)
		end = w.End
	}
	return b.String()
}
