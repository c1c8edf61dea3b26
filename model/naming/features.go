package naming

import (
	"math"
	"slices"
	"strings"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/vocabulary"
)

// The features of a term. They extend the eleven of Schwartz, Sista and Leek.
const (
	bias = iota
	// How the topic uses it.
	probability
	rank
	spread
	exclusivity
	coverage
	distinction
	borrowed
	inTitles
	// Whether it is a phrase, or part of one.
	isPhrase
	bond
	phraseBooks
	absorbed
	// What kind of name it is.
	person
	place
	organisation
	honorific
	// How the library uses it.
	rarity
	shouted
	determined
	closing
	plural
	abstract
	verbal
	adjectival
	unframed
	vague
	featureCount
)

// features describe a term, and weights score them.
type features [featureCount]float64

const (
	// Adjectives and verbs are framed, and close a phrase, less often than this.
	nounFramed, nounClosing = 0.07, 0.55
	// A verb such as "contains" only looks like a plural, and is hardly ever framed.
	pluralFramed = 0.01
	// The names of places follow "in" this often, and those of people a title.
	placeLocated, personTitled = 0.12, 0.03
)

var (
	organisations = vocabulary.NewSet(`
		academy army association bank church college committee company congress corps corporation council court department house
		institute league navy parliament party senate society union university corp inc ltd`)
	places = vocabulary.NewSet(`
		bay canal cape city coast county creek empire fort gulf island islands isles lake mount mountains ocean republic river sea
		states straits street valley`)
	honorifics = vocabulary.NewSet(`
		admiral aunt bishop captain cardinal colonel comte comtesse count countess doctor don duc duchess duchesse duke earl emperor father general
		governor king lady lieutenant lord madame mademoiselle majesty major marquis master miss monsieur president prince princess professor
		queen saint sir uncle capt col gen lieut rev`)
	// vagueWords are nouns, or pass for them, that tell a reader nothing alone.
	vagueWords = vocabulary.NewSet(`
		account action actions add amount case cases cause causes cent chapter character condition conditions country course cut day days degree effect effects
		end fact facts feet form forms hand hands head hours inches kind left length life line lines living man manner matter means men miles name names
		number order page pages part parts people period person persons place places point points position present process question read relation result results right series side sides size
		state states subject subjects system time times vol vols work works world year years
		cents fig figs lives minutes months ounces pint pints pounds quart quarts weeks yards
		capt col gen lieut rev jan feb aug sept oct nov dec
		january february march april june july august september october november december`)
)

// describe fills in the features that words and phrases have in common, given the
// rank of each candidate word and the support for each stem of the titles.
func (n *Namer) describe(t *term, e *Evidence, ranks map[int32]int, titled map[string]support) {
	f := &t.features
	f[bias], f[inTitles] = 1, 1
	bestRank, size := 2*tellingWords, float64(len(t.words))
	for _, w := range t.words {
		if r := ranks[w]; r > 0 {
			bestRank = min(bestRank, r)
		}
		u := n.usages[w]
		f[exclusivity] = max(f[exclusivity], math.Sqrt(float64(e.Counts.At(w))/float64(u.Count)))
		f[rarity] += n.vocabulary.Rarity(w) / math.Log(float64(n.vocabulary.BookCount+1)) / size
		f[shouted] += u.Prominence() / size
		f[inTitles] = min(f[inTitles], math.Sqrt(titled[stem(n.vocabulary.Words[w])].share))
	}
	f[rank], f[borrowed] = math.Log(float64(bestRank)), model.Indicator(bestRank > tellingWords)
	n.describeGrammar(t)
}

// describeGrammar fills in the features that say what kind of noun a term is, if any.
func (n *Namer) describeGrammar(t *term) {
	f, first, head := &t.features, t.words[0], t.words[len(t.words)-1]
	opening, u, word, alone := n.usages[first], n.usages[head], n.vocabulary.Words[head], len(t.words) == 1
	f[determined], f[closing] = math.Sqrt(opening.Rate(opening.Determined)), u.Rate(u.Closing)
	f[adjectival] = max(0, nounClosing-f[closing])
	f[vague], f[honorific] = model.Indicator(alone && vagueWords[word]), model.Indicator(alone && opensName(word))
	if !t.proper() {
		_, isPlural := n.singular(head)
		isPlural = isPlural && u.Rate(u.Framed) >= pluralFramed
		f[plural], f[unframed] = model.Indicator(isPlural), model.Indicator(alone && !isPlural && u.Rate(u.Framed) < nounFramed)
		f[verbal], f[abstract] = model.Indicator(isVerbal(word)), model.Indicator(isAbstract(word))
		return
	}
	switch ends := []string{n.vocabulary.Words[first], word}; {
	case slices.ContainsFunc(ends, organisations.Has):
		f[organisation] = 1
	case slices.ContainsFunc(ends, places.Has) || u.Rate(u.Located) > placeLocated:
		f[place] = 1
	case honorifics[ends[0]] || u.Rate(u.Titled) > personTitled:
		f[person] = 1
	}
}

// opensName reports whether a folded word is only the start of a name: "Madame", "George".
func opensName(word string) bool { return honorifics[word] || vocabulary.IsForename(word) }

func (t *term) proper() bool { return t.text != strings.ToLower(t.text) }
