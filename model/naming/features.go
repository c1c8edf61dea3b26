package naming

import (
	"math"
	"slices"
	"strings"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/text"
	"github.com/polyshelf/polyshelf/model/vocabulary"
)

const (
	candidateWords = 40
	// Adjectives and verbs are framed less often than this.
	nounFramed = 0.07
)

// Evidence is what a topic is named from.
type Evidence struct {
	// Mean is its distribution of words, and Counts the uses of the likeliest.
	Mean, Counts model.Vector
	Tokens       float64
	// Spread holds, for the same words, the share of its books that use each.
	Spread model.Vector
	// Capitals counts the uses of words with a capital that no sentence called for.
	Capitals model.Vector
	// Wider is as [Wider] returns it.
	Wider   model.Vector
	Phrases []Phrase
	// Sources are the books that it is strongest in.
	Sources []Source
}

// Form spells a word as the topic does: "Grant" among generals, though the library
// mostly has "grant".
func (e *Evidence) Form(word int32, v *model.Vocabulary) string {
	if uses := e.Counts.At(word); uses > 0 && e.Capitals.At(word) > 0.6*uses {
		return capitalise(v.Forms[word])
	}
	return v.Forms[word]
}

// Source is a book that bears on a topic's name.
type Source struct {
	Title    string
	Headings []model.Heading
	// Share is the topic's share of the book.
	Share   float64
	Creator string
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
	adjectival
	vague
	unframed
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
	// vagueWords are nouns, or pass for them, that tell a reader nothing alone.
	vagueWords = vocabulary.NewSet(`
		account action actions add amount case cases cause causes cent chapter character condition conditions country course cut day days degree effect effects
		end fact facts feet form forms hand hands head hours inches kind left length life line lines living man manner matter means men miles name names
		number order page pages part parts people period person persons place places point points position present process question read relation result results right series side sides size
		state states subject subjects system time times vol vols work works world year years
		january february march april june july august september october november december`)
	titles = vocabulary.NewSet("admiral aunt captain colonel doctor don duke earl father general governor lady lieutenant lord madame major master miss monsieur president professor queen king prince sir uncle")
)

// terms returns a topic's candidate terms with their features.
func (n *Namer) terms(e *Evidence) []term {
	telling := n.vocabulary.Telling(e.Mean, candidateWords)
	if len(telling) == 0 {
		return nil
	}
	var terms []term
	ranks := make(map[int32]int, len(telling))
	for i, word := range telling {
		ranks[word.Index] = i + 1
		forms := n.numbers(word.Index, e.Mean)
		if !slices.ContainsFunc(terms, func(t term) bool { return t.words[0] == forms[0] }) {
			ranks[forms[0]] = i + 1
			terms = append(terms, n.wordTerm(forms, e, telling[0].Index))
		}
	}
	for _, phrase := range e.Phrases {
		terms = append(terms, n.phraseTerm(phrase, e, telling[0].Index))
	}
	titled := survey(e.Sources, func(s Source) vocabulary.Set { return stemsOf(s.Title) })
	for i := range terms {
		n.describe(&terms[i], e, ranks, titled)
	}
	return terms
}

// numbers returns a word's singular and plural, or the word alone. The one to name a
// topic by comes first: "Bees" if the topic often has the plural, but "Water".
func (n *Namer) numbers(word int32, mean model.Vector) []int32 {
	one, many := word, word
	if singular, ok := n.singular(word); ok {
		one = singular
	} else if plural, ok := n.plural(word); ok {
		many = plural
	}
	inTopic, inLibrary := mean.At(many)/mean.At(one), n.vocabulary.Frequency(many)/n.vocabulary.Frequency(one)
	switch {
	case one == many:
		return []int32{word}
	case inTopic >= 0.3, inTopic >= 0.05 && inLibrary >= 0.2:
		return []int32{many, one}
	}
	return []int32{one, many}
}

// wordTerm makes one term of a word's forms.
func (n *Namer) wordTerm(forms []int32, e *Evidence, firstWord int32) term {
	t := term{text: e.Form(forms[0], n.vocabulary), words: forms[:1]}
	var weight, uses, inPhrase float64
	for _, w := range forms {
		weight, uses = weight+float64(e.Mean.At(w)), uses+float64(e.Counts.At(w))
		t.features[spread] = max(t.features[spread], float64(e.Spread.At(w)))
		for _, phrase := range e.Phrases {
			if slices.Contains(phrase.Words, w) {
				inPhrase = max(inPhrase, float64(phrase.Count))
			}
		}
	}
	t.features[probability] = math.Log(min(2, weight/float64(e.Mean.At(firstWord))) + 0.01)
	t.features[absorbed] = inPhrase / max(uses, inPhrase, 1)
	return t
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
func (n *Namer) describe(t *term, e *Evidence, ranks map[int32]int, titled map[string]support) {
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
		f[inTitles] = min(f[inTitles], math.Sqrt(titled[stem(word)].share))
	}
	f[rank] = math.Log(float64(bestRank))

	u, word := n.usages[head], n.vocabulary.Words[head]
	f[determined], f[closing] = math.Sqrt(n.usages[t.words[0]].Rate(n.usages[t.words[0]].Determined)), u.Rate(u.Closing)
	f[vague] = model.Indicator(len(t.words) == 1 && vagueWords[word])
	f[adjectival] = max(0, 0.55-f[closing])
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
	_, isPlural := n.singular(head)
	f[plural] = model.Indicator(isPlural)
	f[unframed] = model.Indicator(!isPlural && len(t.words) == 1 && u.Rate(u.Framed) < nounFramed)
	f[verbal] = model.Indicator(hasSuffix(word, "ed", "ly", "eth", "ous", "ful", "ive", "able", "ical", "est"))
	f[abstract] = model.Indicator(isAbstract(word))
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
	for _, ending := range []string{"s", "e"} {
		if len(word) > 3 {
			word = strings.TrimSuffix(word, ending)
		}
	}
	if root, ok := strings.CutSuffix(word, "men"); ok {
		word = root + "man"
	}
	runes := []rune(word)
	return string(runes[:min(length, len(runes))])
}

// pluralEndings pairs an English plural's ending with its singular's.
var pluralEndings = [][2]string{{"s", ""}, {"es", ""}, {"ies", "y"}, {"men", "man"}, {"ves", "f"}, {"ves", "fe"}}

func (n *Namer) singular(word int32) (int32, bool) { return n.inflect(word, 0, 1) }
func (n *Namer) plural(word int32) (int32, bool)   { return n.inflect(word, 1, 0) }

// inflect swaps a word's ending, if that makes a word that is capitalised alike.
func (n *Namer) inflect(word int32, from, to int) (int32, bool) {
	v := n.vocabulary
	for _, endings := range pluralEndings {
		if root, ok := strings.CutSuffix(v.Words[word], endings[from]); ok {
			if other, known := v.Find(root + endings[to]); known && (v.Forms[other] == v.Words[other]) == (v.Forms[word] == v.Words[word]) {
				return other, true
			}
		}
	}
	return 0, false
}

func isAbstract(word string) bool {
	return hasSuffix(word, "ion", "ism", "ogy", "ment", "ity", "ics", "ery", "ure", "phy", "omy", "ence", "ance", "try")
}

func hasSuffix(word string, suffixes ...string) bool {
	for _, suffix := range suffixes {
		if len(word) > len(suffix)+2 && strings.HasSuffix(word, suffix) {
			return true
		}
	}
	return false
}
