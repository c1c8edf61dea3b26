// Package naming gives topics the short names that a person would write. A
// classifier picks the terms, as in Schwartz, Sista and Leek's "Unsupervised Topic
// Discovery".
package naming

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/text"
	"github.com/polyshelf/polyshelf/model/vocabulary"
)

const (
	// Names are made from a topic's best few terms.
	bestTerms      = 7
	mostCandidates = 8
	longestName    = 5 // In words.
	// A word names a topic alone if no other term comes this near its score, and a
	// phrase needs less of a lead.
	clearLead = 3.5
	// A name gains this much by saying what wider subject it belongs to.
	contextWorth = 0.8
	// A third word joins two if it comes this near the second's score.
	thirdWorth = 0.6
)

// Namer names the topics of one model.
type Namer struct {
	vocabulary *model.Vocabulary
	usages     []vocabulary.Usage
	weights    features
}

// New returns a namer with the shipped weights.
func New(v *model.Vocabulary, usages []vocabulary.Usage) *Namer {
	return &Namer{vocabulary: v, usages: usages, weights: shipped}
}

// Candidates returns names for a topic, best first.
func (n *Namer) Candidates(e *Evidence) []string {
	terms := n.best(n.terms(e))
	context := n.context(e)
	type candidate struct {
		name  string
		score float64
	}
	var candidates []candidate
	// A context that is among the topic's own best terms needs no colon.
	own := slices.ContainsFunc(terms[:min(len(terms), 3)], func(t scored) bool { return n.overlap(t.term, context) })
	offer := func(score float64, parts ...scored) {
		var texts []string
		hasContext := false
		for _, part := range parts {
			texts, hasContext = append(texts, part.text), hasContext || n.overlap(part.term, context)
		}
		add := func(name string, score float64) {
			if len(strings.Fields(name)) <= longestName {
				candidates = append(candidates, candidate{name, score})
			}
		}
		name := list(texts)
		add(name, score+contextWorth*model.Indicator(hasContext))
		if len(context.words) > 0 && !own && !hasContext {
			add(context.text+": "+name, score+contextWorth)
		}
	}
	for i, first := range terms {
		offer(2*first.score-clearLead/float64(len(first.words)), first)
		for j, second := range terms[i+1:] {
			if phrase, ok := n.joining(first.term, second.term, e); ok {
				offer(first.score+second.score, scored{term: phrase})
			} else {
				offer(first.score+second.score, first, second)
				if k := i + j + 2; k < len(terms) && len(first.words)+len(second.words)+len(terms[k].words) == 3 {
					offer(first.score+terms[k].score+thirdWorth, first, second, terms[k])
				}
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
	var names []string
	for _, c := range candidates {
		if name := capitalise(c.name); len(names) < mostCandidates && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

type scored struct {
	term
	score float64
}

// best returns the terms with the highest scores, leaving out slurs and any term
// that would repeat a better one.
func (n *Namer) best(terms []term) []scored {
	all := make([]scored, len(terms))
	for i, t := range terms {
		all[i] = scored{t, n.weights.score(&t.features)}
	}
	slices.SortStableFunc(all, func(a, b scored) int { return cmp.Compare(b.score, a.score) })
	var best []scored
	for _, t := range all {
		slur := slices.ContainsFunc(t.words, func(w int32) bool { return IsSlur(n.vocabulary.Words[w]) })
		if len(best) < bestTerms && !slur && !slices.ContainsFunc(best, func(b scored) bool { return n.overlap(b.term, t.term) }) {
			best = append(best, t)
		}
	}
	return best
}

// joining returns the phrase in which a topic often joins two words: "Missouri
// Compromise" rather than "Missouri and compromise".
func (n *Namer) joining(a, b term, e *Evidence) (term, bool) {
	often := float32(0.12)
	if a.features[proper] > 0 && b.features[proper] > 0 {
		often /= 3 // "King and Henry" is always worse than "King Henry".
	}
	rarer := min(e.Counts.At(a.words[0]), e.Counts.At(b.words[0]))
	for _, phrase := range e.Phrases {
		t := term{text: n.phraseForm(phrase), words: phrase.Words}
		if len(a.words)+len(b.words) == len(t.words) && n.overlap(a, t) && n.overlap(b, t) && float32(phrase.Count) >= often*rarer {
			return t, true
		}
	}
	return term{}, false
}

// overlap reports whether two terms have a stem in common.
func (n *Namer) overlap(a, b term) bool {
	for _, v := range a.words {
		if slices.ContainsFunc(b.words, func(w int32) bool { return stem(n.vocabulary.Words[v]) == stem(n.vocabulary.Words[w]) }) {
			return true
		}
	}
	return false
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

// Register hands out names, so that no two are alike.
type Register map[string]bool

// Claim returns the first of the candidates that is free, or else the first with a
// number. Names with the same words in another order or number are alike.
func (r Register) Claim(candidates []string) string {
	if len(candidates) == 0 {
		candidates = []string{"Unnamed topic"}
	}
	for _, name := range candidates {
		if r.take(name) {
			return name
		}
	}
	for number := 2; ; number++ {
		if name := fmt.Sprintf("%s (%d)", candidates[0], number); r.take(name) {
			return name
		}
	}
}

func (r Register) take(name string) bool {
	words := strings.Split(text.Slug(name), "-")
	for i, word := range words {
		words[i] = strings.TrimSuffix(word, "s")
	}
	slices.Sort(words)
	key := strings.Join(words, " ")
	if r[key] {
		return false
	}
	r[key] = true
	return true
}
