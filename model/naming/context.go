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
	// Pages need not mention their field. They must a plain noun, and this often a
	// person, a place or a term in doubt.
	leastMentions = 0.2
)

// context returns the wider subject that the titles of a topic's books agree on and
// their texts bear out, such as "Geology" for a topic of sand and clay. It has no
// words if there is none.
func (n *Namer) context(e *Evidence) scored {
	supports := n.catalogue.survey(e.Books, func(book *entry) vocabulary.Set { return book.terms })
	titled := n.titled(e)
	best := scored{score: leastContextScore}
	for _, candidate := range slices.Sorted(maps.Keys(supports)) {
		if s := supports[candidate]; s.creators > 1 && s.share >= leastTitleShare && !vagueWords[candidate] && !tooShort(candidate) {
			t := n.spell(candidate)
			if score := n.contextScore(t, e, titled); score > best.score {
				best = scored{t, score}
			}
		}
	}
	return best
}

// contextScore is a logistic regression, fitted as the shipped weights were: the
// log-odds that a term of titles is a topic's wider subject.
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
	broad := 1.64*model.Indicator(isField(word)) + 1.06*model.Indicator(isAbstract(word) || hasSuffix(word, "ing")) + 2.15*model.Indicator(len(t.words) > 1)
	if broad == 0 && onPages == 0 || onPages < leastMentions && n.namesOne(t) {
		return math.Inf(-1)
	}
	agreed := 0.75*math.Log(inTitles+0.01) + 1.19*inBooks + 1.12*math.Sqrt(onPages)
	noun := 6.81*u.Rate(u.Closing) + 3.04*u.Rate(u.Determined) + 4.26*u.Prominence()
	score := agreed + noun + broad - 8.22
	if score < sureContextScore && onPages < leastMentions && !isField(word) {
		return math.Inf(-1)
	}
	return score
}

// heads reports whether a context may stand before a colon. That claims much, and a
// person or a place is seldom all that a topic belongs to.
func (n *Namer) heads(context scored) bool {
	return context.score >= sureContextScore && (len(context.words) > 1 || !n.namesOne(context.term))
}

// namesOne reports whether a term looks like the name of a person or a place.
func (n *Namer) namesOne(t term) bool {
	n.describeGrammar(&t)
	return t.features[person]+t.features[place] > 0 || slices.ContainsFunc(t.words, func(w int32) bool { return tooShort(n.vocabulary.Words[w]) })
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
