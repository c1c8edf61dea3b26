package naming

import (
	"math"
	"strings"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/text"
	"github.com/polyshelf/polyshelf/model/vocabulary"
)

const candidateWords = 40

// Evidence is what a topic is named from.
type Evidence struct {
	// Mean is its distribution of words, and Counts the uses of the likeliest.
	Mean, Counts model.Vector
	Tokens       float64
	// Spread holds, for the same words, the share of its books that use each.
	Spread  model.Vector
	Phrases []Phrase
	// Sources are the books that it is strongest in.
	Sources []Source
}

// Source is a book that bears on a topic's name.
type Source struct {
	Title    string
	Headings []model.Heading
	// Share is the topic's share of the book.
	Share float64
}

// The features of a term. They extend the eleven of Schwartz, Sista and Leek.
const (
	bias = iota
	probability
	rank
	spread
	exclusivity
	rarity
	isPhrase
	isLong
	bond
	phraseBooks
	absorbed
	proper
	person
	place
	organisation
	determined
	closing
	plural
	verbal
	abstract
	shouted
	inTitles
	featureCount
)

// features describe a term, and weights score them.
type features [featureCount]float64

// term is a word or phrase that could name a topic.
type term struct {
	text     string
	words    []int32
	features features
}

var (
	organisations = vocabulary.NewSet("academy army association bank church college committee company congress corps corporation council court department house institute league navy parliament party senate society union university corp inc ltd")
	places        = vocabulary.NewSet("bay canal cape city coast county creek empire fort gulf island islands isles lake mount mountains ocean republic river sea states straits street valley")
	titles        = vocabulary.NewSet("admiral aunt captain colonel doctor don duke earl father general governor lady lieutenant lord madame major master miss monsieur president professor queen king prince sir uncle")
)

// terms returns a topic's candidate terms with their features.
func (n *Namer) terms(e *Evidence) []term {
	var terms []term
	titled := titleStems(e.Sources)
	telling := n.vocabulary.Telling(e.Mean, candidateWords)
	ranks := make(map[int32]int, len(telling))
	for i, word := range telling {
		ranks[word.Index] = i + 1
		t := term{text: n.vocabulary.Forms[word.Index], words: []int32{word.Index}}
		t.features[probability] = math.Log(float64(word.Value)/float64(telling[0].Value) + 0.01)
		t.features[spread] = float64(e.Spread.At(word.Index))
		for _, phrase := range e.Phrases {
			for _, w := range phrase.Words {
				if w == word.Index {
					t.features[absorbed] = max(t.features[absorbed], float64(phrase.Count)/float64(max(e.Counts.At(w), float32(phrase.Count))))
				}
			}
		}
		terms = append(terms, t)
	}
	for _, phrase := range e.Phrases {
		if len(telling) > 0 {
			terms = append(terms, n.phraseTerm(phrase, e, telling[0].Index))
		}
	}
	for i := range terms {
		n.describe(&terms[i], e, ranks, titled)
	}
	return terms
}

func (n *Namer) phraseTerm(phrase Phrase, e *Evidence, firstWord int32) term {
	t := term{text: n.phraseForm(phrase), words: phrase.Words}
	count := float64(phrase.Count)
	t.features[isPhrase] = 1
	t.features[isLong] = float64(len(strings.Fields(phrase.Text)) - 2)
	t.features[probability] = math.Log(min(1, count/float64(max(1, e.Counts.At(firstWord)))) + 0.01)
	t.features[phraseBooks] = math.Log(float64(phrase.Books))
	t.features[spread] = min(1, float64(phrase.Books)/float64(max(1, len(e.Sources))))
	for _, w := range phrase.Words {
		// A word of General Language has few counts in the topic, and proves no bond.
		if uses := float64(e.Counts.At(w)); uses >= count/2 {
			t.features[bond] = max(t.features[bond], min(1, count/uses))
		}
	}
	return t
}

// describe fills in the features that words and phrases have in common.
func (n *Namer) describe(t *term, e *Evidence, ranks map[int32]int, titled map[string]float64) {
	f := &t.features
	f[bias] = 1
	head := t.words[len(t.words)-1]
	bestRank, size := 2*candidateWords, float64(len(t.words))
	f[inTitles] = 1
	for _, w := range t.words {
		if r := ranks[w]; r > 0 {
			bestRank = min(bestRank, r)
		}
		u, word := n.usages[w], n.vocabulary.Words[w]
		f[exclusivity] = max(f[exclusivity], math.Sqrt(float64(e.Counts.At(w))/float64(u.Count)))
		f[rarity] += math.Log(float64(n.vocabulary.BookCount)/float64(u.Books)) / math.Log(float64(n.vocabulary.BookCount+1)) / size
		f[shouted] += math.Sqrt(min(0.1, u.Rate(u.Shouted))) / size
		f[inTitles] = min(f[inTitles], math.Sqrt(titled[stem(word)]))
	}
	f[rank] = math.Log(float64(bestRank))

	u, word := n.usages[head], n.vocabulary.Words[head]
	f[determined], f[closing] = math.Sqrt(n.usages[t.words[0]].Rate(n.usages[t.words[0]].Determined)), u.Rate(u.Closing)
	if t.text != strings.ToLower(t.text) {
		f[proper] = 1
		switch first := n.vocabulary.Words[t.words[0]]; {
		case organisations[word] || organisations[first]:
			f[organisation] = 1
		case places[word] || places[first] || u.Rate(u.Located) > 0.12:
			f[place] = 1
		case titles[first] || u.Rate(u.Titled) > 0.03:
			f[person] = 1
		}
		return
	}
	f[plural] = indicator(n.isPlural(word))
	f[verbal] = indicator(hasSuffix(word, "ed", "ly", "eth", "ous", "ful", "ive", "able", "ical", "est"))
	f[abstract] = indicator(hasSuffix(word, "tion", "ism", "ogy", "ment", "ity", "ics", "ery", "ure", "phy", "omy", "ence", "ance", "try"))
}

// titleStems weighs each stem by the share of the topic that comes from books with it in their titles.
func titleStems(sources []Source) map[string]float64 {
	weights := make(map[string]float64)
	var total float64
	for _, source := range sources {
		total += source.Share
	}
	for _, source := range sources {
		for s := range stemsOf(source.Title) {
			weights[s] += source.Share / total
		}
	}
	return weights
}

func stemsOf(s string) vocabulary.Set {
	stems := make(vocabulary.Set)
	for w := range text.Words(s) {
		stems[stem(text.Fold(s[w.Start:w.End]))] = true
	}
	return stems
}

// stem is crude on purpose, and works in any language that inflects at the end: it
// need only tell whether two words would repeat each other in a name.
func stem(word string) string {
	const length = 5
	if len(word) > 3 {
		word = strings.TrimSuffix(strings.TrimSuffix(word, "s"), "e")
	}
	runes := []rune(word)
	return string(runes[:min(length, len(runes))])
}

func (n *Namer) isPlural(word string) bool {
	for _, ending := range [][2]string{{"s", ""}, {"es", ""}, {"ies", "y"}} {
		if singular, ok := strings.CutSuffix(word, ending[0]); ok && !strings.HasSuffix(word, "ss") {
			if _, known := n.vocabulary.Find(singular + ending[1]); known {
				return true
			}
		}
	}
	return false
}

func hasSuffix(word string, suffixes ...string) bool {
	for _, suffix := range suffixes {
		if len(word) > len(suffix)+2 && strings.HasSuffix(word, suffix) {
			return true
		}
	}
	return false
}

func indicator(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}
