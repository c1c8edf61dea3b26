package naming

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/vocabulary"
)

const (
	// A term of titles is weighed as a context if two creators and this share of the topic have it.
	leastTitleShare = 0.04
	// It must then have these log-odds of being right, and more to head a name.
	leastContextScore = -0.9
	sureContextScore  = 0.6
	// A person, a place or a doubtful term must be on this share of the topic's best pages.
	leastMentions = 0.2
)

// The weights of a logistic regression, fitted as the shipped ones for terms were.
const (
	contextBias = -8.22
	// Where the term is found.
	inTitlesWeight, inBooksWeight, onPagesWeight = 0.75, 1.19, 1.12
	// How much it behaves as a noun.
	closingWeight, determinedWeight, prominenceWeight = 6.81, 3.04, 4.26
	// How much it looks like a broad subject.
	fieldWeight, abstractWeight, pairWeight = 1.64, 1.06, 2.15
)

// context returns the wider subject that the titles of a topic's books agree on and
// their texts bear out, such as "Geology" for a topic of sand and clay. It has no
// words if there is none.
func (n *Namer) context(e *Evidence) scored {
	supports := n.catalogue.survey(e.Books, func(book *entry) vocabulary.Set { return book.terms })
	titled := n.titled(e)
	best := scored{score: leastContextScore}
	for _, candidate := range slices.Sorted(maps.Keys(supports)) {
		if s := supports[candidate]; s.creators > 1 && s.share >= leastTitleShare && !vagueWords[candidate] && !opensName(candidate) {
			t := n.spell(candidate)
			if score := n.contextScore(t, e, titled); score > best.score {
				best = scored{t, score}
			}
		}
	}
	return best
}

// contextScore returns the log-odds that a term of titles is a topic's wider subject.
func (n *Namer) contextScore(t term, e *Evidence, titled map[string]support) float64 {
	inTitles, inBooks, onPages := 1.0, 1.0, 1.0
	for _, w := range t.words {
		var books, pages float32
		for _, form := range n.numbers(w, e.Mean, nil) {
			books, pages = max(books, e.Spread.At(form)), max(pages, e.Gist.Words.At(form))
		}
		inTitles = min(inTitles, titled[stem(n.vocabulary.Words[w])].share)
		inBooks, onPages = min(inBooks, float64(books)), min(onPages, float64(pages))
	}
	head := t.words[len(t.words)-1]
	word, u := n.vocabulary.Words[head], n.usages[head]
	broad := fieldWeight*model.Indicator(isField(word)) + pairWeight*model.Indicator(len(t.words) > 1) +
		abstractWeight*model.Indicator(isAbstract(word) || hasSuffix(word, "ing"))
	found := inTitlesWeight*math.Log(inTitles+0.01) + inBooksWeight*inBooks + onPagesWeight*math.Sqrt(onPages)
	noun := closingWeight*u.Rate(u.Closing) + determinedWeight*u.Rate(u.Determined) + prominenceWeight*u.Prominence()
	score := contextBias + found + noun + broad

	// Pages seldom name their own field, but they must bear out any other context.
	needsMentions := n.isPersonOrPlace(t) || score < sureContextScore && !isField(word)
	if broad == 0 && onPages == 0 || needsMentions && onPages < leastMentions {
		return math.Inf(-1)
	}
	return score
}

// heads reports whether a context may stand before a colon. That claims much, and one
// word for a person or a place, such as "France", is seldom all that a topic belongs to.
func (n *Namer) heads(context scored) bool {
	return context.score >= sureContextScore && (len(context.words) > 1 || !n.isPersonOrPlace(context.term))
}

// isPersonOrPlace reports whether a term looks like the name of a person or a place.
func (n *Namer) isPersonOrPlace(t term) bool {
	n.describeGrammar(&t)
	return t.features[person]+t.features[place] > 0 || slices.ContainsFunc(t.words, func(w int32) bool { return opensName(n.vocabulary.Words[w]) })
}

// spell makes a term of folded words. A pair is capitalised as in a title.
func (n *Namer) spell(folded string) term {
	var t term
	forms := strings.Fields(folded)
	for i, word := range forms {
		index, _ := n.vocabulary.Find(word)
		if t.words, forms[i] = append(t.words, index), n.vocabulary.Forms[index]; len(forms) > 1 {
			forms[i] = capitalise(forms[i])
		}
	}
	t.text = strings.Join(forms, " ")
	return t
}
