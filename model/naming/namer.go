// Package naming gives topics the short names that a person would write. A
// classifier picks the terms, as in Schwartz, Sista and Leek's "Unsupervised Topic
// Discovery".
package naming

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/vocabulary"
)

const (
	// Names are made from a topic's best few terms.
	bestTerms      = 7
	mostCandidates = 8
	mostTerms      = 3
	longestName    = 5 // In words.
	// A word names a topic alone if no other term comes this near its score, and a
	// phrase needs less of a lead.
	clearLead = 3.5
	// A name gains this much by saying what wider subject it belongs to.
	contextWorth = 2
	// A third word joins two if it comes this near the second's score.
	thirdWorth = 0.6
	// A phrase stands for a word if it has this share of the word's uses. A word that
	// is only part of a name, as "Fort" is, gives way sooner.
	usualShare, usualShareOfPart = 0.4, 0.1
)

// Namer names the topics of one model.
type Namer struct {
	vocabulary *model.Vocabulary
	usages     []vocabulary.Usage
	catalogue  catalogue
	weights    features
}

// New returns a namer with the shipped weights, for a library's words and books.
// Creators numbers the creator of each book.
func New(v *model.Vocabulary, usages []vocabulary.Usage, books []model.Book, creators []int32) *Namer {
	return &Namer{vocabulary: v, usages: usages, catalogue: newCatalogue(books, creators, v), weights: shipped}
}

// Candidates returns names for a topic, best first.
func (n *Namer) Candidates(e *Evidence) []string {
	terms, context := n.best(n.terms(e)), n.context(e)
	var drafts []draft
	for i, first := range terms {
		drafts = append(drafts, draft{2*first.score - clearLead/float64(len(first.words)), []term{first.term}})
		for j := i + 1; j < len(terms); j++ {
			second := terms[j]
			if phrase, ok := n.joining(first.term, second.term, e); ok {
				drafts = append(drafts, draft{first.score + second.score, []term{phrase}})
				continue
			}
			drafts = append(drafts, draft{first.score + second.score, []term{first.term, second.term}})
			if j+1 < len(terms) {
				drafts = append(drafts, draft{first.score + terms[j+1].score + thirdWorth, []term{first.term, second.term, terms[j+1].term}})
			}
		}
	}
	// A context that is among the topic's own best terms needs no colon.
	own := slices.ContainsFunc(terms[:min(len(terms), mostTerms)], func(t scored) bool { return n.overlap(t.term, context.term) })
	var names []scored
	for _, d := range drafts {
		name, hasContext := d.text(), slices.ContainsFunc(d.terms, func(t term) bool { return n.overlap(t, context.term) })
		names = append(names, scored{term{text: name}, d.score + contextWorth*model.Indicator(hasContext)})
		switch {
		case context.words == nil || own || hasContext:
		case n.heads(context):
			names = append(names, scored{term{text: context.text + ": " + name}, d.score + contextWorth})
		case len(d.terms) < mostTerms: // A colon would claim too much: "Birds: squirrels".
			d.terms = append(d.terms, context.term)
			names = append(names, scored{term{text: d.text()}, d.score + contextWorth})
		}
	}
	return shortlist(names)
}

// Nameability returns the mean score of a topic's best few terms. It is low for a topic
// that is no subject.
func (n *Namer) Nameability(e *Evidence) float64 {
	var sum float64
	terms := n.ranked(n.terms(e))
	terms = terms[:min(len(terms), mostTerms)]
	for _, t := range terms {
		sum += t.score
	}
	return sum / float64(max(1, len(terms)))
}

// draft is a choice of terms for a name.
type draft struct {
	score float64
	terms []term
}

func (d draft) text() string {
	texts := make([]string, len(d.terms))
	for i, t := range d.terms {
		texts[i] = t.text
	}
	return list(texts)
}

// shortlist returns the best few names that are short enough.
func shortlist(names []scored) []string {
	slices.SortStableFunc(names, byScore)
	var best []string
	for _, s := range names {
		if name := capitalise(s.text); len(best) < mostCandidates && len(strings.Fields(name)) <= longestName && !slices.Contains(best, name) {
			best = append(best, name)
		}
	}
	return best
}

type scored struct {
	term
	score float64
}

func byScore(a, b scored) int { return cmp.Compare(b.score, a.score) }

func (n *Namer) ranked(terms []term) []scored {
	all := make([]scored, len(terms))
	for i, t := range terms {
		all[i] = scored{t, n.weights.score(&t.features)}
	}
	slices.SortStableFunc(all, byScore)
	return all
}

// best returns the terms with the highest scores, leaving out slurs and any term
// that would repeat a better one.
func (n *Namer) best(terms []term) []scored {
	all := n.ranked(terms)
	var best []scored
	for _, t := range all {
		if len(best) == bestTerms {
			break
		}
		whole, ok := n.speakable(n.complete(t.term, all))
		if ok && !slices.ContainsFunc(best, func(b scored) bool { return b.text == whole.text || n.overlap(b.term, whole) }) {
			best = append(best, scored{whole, t.score})
		}
	}
	return best
}

// complete returns the phrase that a topic mostly means by a word, or else the word:
// "Marcus Aurelius" for "Marcus". The terms are in order of score.
func (n *Namer) complete(word term, terms []scored) term {
	if len(word.words) > 1 {
		return word
	}
	least := usualShare
	if folded := n.vocabulary.Words[word.words[0]]; word.proper() && (opensName(folded) || places[folded] || organisations[folded]) {
		least = usualShareOfPart
	}
	forms := n.numbers(word.words[0], nil, nil)
	for _, t := range terms {
		contains := slices.ContainsFunc(forms, func(form int32) bool { return slices.Contains(t.words, form) })
		if len(t.words) > 1 && contains && t.uses >= least*word.uses && t.features[phraseBooks] > 0 {
			return t.term
		}
	}
	return word
}

// joining returns the phrase in which a topic often joins two words: "Missouri
// Compromise" rather than "Missouri and compromise".
func (n *Namer) joining(a, b term, e *Evidence) (term, bool) {
	often := float32(0.12)
	if a.proper() && b.proper() {
		often /= 3 // "King and Henry" is always worse than "King Henry".
	}
	rarer := min(e.Counts.At(a.words[0]), e.Counts.At(b.words[0]))
	for _, phrase := range e.Phrases {
		t := term{text: n.phraseForm(phrase), words: phrase.Words}
		if _, ok := n.speakable(t); ok && len(a.words)+len(b.words) == len(t.words) && n.overlap(a, t) && n.overlap(b, t) && float32(phrase.Count) >= often*rarer {
			return t, true
		}
	}
	return term{}, false
}

// overlap reports whether two terms would repeat each other: they have a stem in
// common, or are a place and its people.
func (n *Namer) overlap(a, b term) bool {
	for _, v := range a.words {
		for _, w := range b.words {
			x, y := n.vocabulary.Words[v], n.vocabulary.Words[w]
			if x[0] == y[0] && (stem(x) == stem(y) || a.proper() && b.proper() && sameRoot(x, y)) {
				return true
			}
		}
	}
	return false
}

// list joins terms as a sentence would: "bees, hives and honey".
func list(terms []string) string {
	last := len(terms) - 1
	if last == 0 {
		return terms[0]
	}
	return strings.Join(terms[:last], ", ") + " and " + terms[last]
}

func capitalise(name string) string {
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToTitle(first)) + name[size:]
}
