// Package discovery finds topics as the themes that different documents share, after
// Schwartz, Sista and Leek's "Unsupervised Topic Discovery".
//
// Texts are cut into passages, and near-identical passages are merged into events. Each
// event is intersected with its neighbours, the intersections are clustered, and the
// clusters are purified by EM. Each step works on a share of the events at a time.
package discovery

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/classifier"
)

const (
	// Two words are a phrase if they meet this often, and in this share of their uses.
	leastPhraseUses = 5
	leastCohesion   = 0.3
)

// Pair is two words that follow each other, but for any stop words between them.
type Pair [2]int32

// Pairs counts pairs of words.
type Pairs map[Pair]int32

// CountPairs counts the pairs that recur in some documents. It passes over those whose
// words differ so much in frequency that they could not be a phrase.
func CountPairs(documents []*model.Document, v *model.Vocabulary) Pairs {
	pairs := make(Pairs)
	for _, d := range documents {
		for _, page := range d.Pages {
			for i := 1; i < len(page); i++ {
				p := Pair{d.Words[page[i-1]], d.Words[page[i]]}
				if most := min(v.Counts[p[0]], v.Counts[p[1]]); p[0] != p[1] && p.isPhrase(most, v) {
					pairs[p]++
				}
			}
		}
	}
	maps.DeleteFunc(pairs, func(_ Pair, n int32) bool { return n == 1 })
	return pairs
}

func (p Pair) isPhrase(uses int32, v *model.Vocabulary) bool {
	return uses >= leastPhraseUses && float64(uses) >= leastCohesion*math.Sqrt(float64(v.Counts[p[0]])*float64(v.Counts[p[1]]))
}

// Add adds other counts to these.
func (p Pairs) Add(other Pairs) {
	for pair, n := range other {
		p[pair] += n
	}
}

// Terms numbers a vocabulary's words as it does, and after them the library's phrases.
// A phrase counts as one term, so "Buenos Aires" is not taken for two things in common.
type Terms struct {
	Phrases []Pair // In ascending order.
	// Rarities holds each term's inverse document frequency.
	Rarities []float32
	Emphasis classifier.Emphasis
}

// NewTerms chooses the phrases.
func NewTerms(pairs Pairs, v *model.Vocabulary) *Terms {
	t := &Terms{Emphasis: classifier.NewEmphasis(v)}
	for _, books := range v.Books {
		t.Rarities = append(t.Rarities, float32(math.Log(1+float64(v.BookCount)/float64(books))))
	}
	for pair, uses := range pairs {
		if pair.isPhrase(uses, v) {
			t.Phrases = append(t.Phrases, pair)
		}
	}
	slices.SortFunc(t.Phrases, comparePairs)
	for _, p := range t.Phrases {
		t.Rarities = append(t.Rarities, max(t.Rarities[p[0]], t.Rarities[p[1]]))
		t.Emphasis = append(t.Emphasis, max(t.Emphasis[p[0]], t.Emphasis[p[1]]))
	}
	return t
}

func comparePairs(a, b Pair) int { return cmp.Or(cmp.Compare(a[0], b[0]), cmp.Compare(a[1], b[1])) }

func (t *Terms) firstPhrase() int32 { return int32(len(t.Rarities) - len(t.Phrases)) }

// count adds the terms of one of a document's pages to sums.
func (t *Terms) count(d *model.Document, page []int32, sums *model.Accumulator) {
	for i := 0; i < len(page); i++ {
		term := d.Words[page[i]]
		if i+1 < len(page) {
			if at, ok := slices.BinarySearchFunc(t.Phrases, Pair{term, d.Words[page[i+1]]}, comparePairs); ok {
				term = t.firstPhrase() + int32(at)
				i++
			}
		}
		sums.Add(term, 1)
	}
}

// Spell restates topics as distributions over words, with each phrase taken apart.
func (t *Terms) Spell(topics []Topic) []model.DCM {
	spelt := make([]model.DCM, len(topics))
	var sums model.Accumulator
	for i, topic := range topics {
		for _, e := range topic.Counts {
			if e.Index < t.firstPhrase() {
				sums.Add(e.Index, e.Value)
				continue
			}
			for _, word := range t.Phrases[e.Index-t.firstPhrase()] {
				sums.Add(word, e.Value)
			}
		}
		spelt[i].Mean = distribution(sums.Take())
	}
	return spelt
}

func distribution(counts model.Vector) model.Vector {
	return slices.Clone(counts).Scale(1 / counts.Sum())
}
