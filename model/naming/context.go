package naming

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/text"
	"github.com/polyshelf/polyshelf/model/vocabulary"
)

const (
	// A term of titles gives a topic its context if its share of the topic's sources,
	// times its subjectWorth, reaches this.
	leastContext = 0.18
	// Unless it names a field of study, its share of the titles and the share of the
	// books that use it for the topic must add up to this.
	namedSupport = 0.75
	// An abstract noun is nearly as safe as a field, and needs a smaller share.
	abstractShare = 0.15
	leastLift     = 1.0
	nounClosing   = 0.6
	// Two words stand together if they do so in this share of the titles with the better one.
	pairShare = 0.6
)

// formWords say what kind of book a title's is, not what it is about.
var formWords = vocabulary.NewSet(`
	account accounts address addresses adventures autobiography biography book books chapter chapters collection compilation complete cook correspondence
	days description discovery edition elementary elements essay essays general guide hand handbook hints historical history illustrated introduction
	journal lectures letters life lives management manual memoir memoirs men messages modern narrative notes outline outlines papers part personal popular
	practical principles recollections reminiscences report researches romance section series sketch sketches stories story studies study
	tale tales text theory thought time times treatise vol volume volumes work works world writings year years`)

// support is how far a topic's sources agree on something.
type support struct {
	// share is of the topic, and counts most where the topic is strongest.
	share    float64
	creators vocabulary.Set
}

// survey gathers the support for each thing that the sources have. The books of one
// creator share a single voice.
func survey(sources []Source, has func(Source) vocabulary.Set) map[string]support {
	books := make(map[string]float64)
	for _, source := range sources {
		books[source.Creator]++
	}
	voice := func(source Source) float64 { return source.Share / books[source.Creator] }
	var total float64
	for _, source := range sources {
		total += voice(source)
	}
	supports := make(map[string]support)
	for _, source := range sources {
		for thing := range has(source) {
			s := supports[thing]
			if s.creators == nil {
				s.creators = make(vocabulary.Set)
			}
			s.share += voice(source) / total
			s.creators[source.Creator] = true
			supports[thing] = s
		}
	}
	return supports
}

// context returns the wider subject that the titles of a topic's books agree on and
// their texts bear out, such as "Geology" for a topic of sand and clay. It has no
// words if there is none.
func (n *Namer) context(e *Evidence) term {
	supports := survey(e.Sources, n.titleTerms)
	maps.DeleteFunc(supports, func(_ string, s support) bool { return len(s.creators) < 2 })
	candidates := slices.Sorted(maps.Keys(supports))
	best, most := "", leastContext
	for _, candidate := range candidates {
		t, share := n.spell(candidate), supports[candidate].share
		field := isField(candidate)
		broad := field || isAbstract(candidate) && share >= abstractShare
		if vagueWords[candidate] || !broad && share+float64(e.Spread.At(t.words[len(t.words)-1])) < namedSupport {
			continue
		}
		if worth := share * (n.subjectWorth(t, e.Wider) + model.Indicator(field)); worth > most {
			best, most = candidate, worth
		}
	}
	if best == "" {
		return term{}
	}
	pairs := slices.DeleteFunc(candidates, func(pair string) bool {
		return pair == best || !slices.Contains(strings.Fields(pair), best) || supports[pair].share < pairShare*supports[best].share ||
			n.subjectWorth(n.spell(pair), e.Wider) <= 0
	})
	if len(pairs) > 0 {
		best = slices.MaxFunc(pairs, func(a, b string) int { return cmp.Compare(supports[a].share, supports[b].share) })
	}
	return n.spell(best)
}

// isField reports whether a word looks like the name of a field: "geology", "ethics".
func isField(word string) bool {
	return hasSuffix(word, "ology", "onomy", "osophy", "graphy", "istry", "ics", "icity", "ism", "ulture", "tecture")
}

// titleTerms returns the vocabulary's words in a title, and its pairs of adjacent ones.
func (n *Namer) titleTerms(source Source) vocabulary.Set {
	terms, before := make(vocabulary.Set), ""
	for w := range text.Words(source.Title) {
		word := text.Fold(source.Title[w.Start:w.End])
		if _, known := n.vocabulary.Find(word); !known || IsSlur(word) {
			before = ""
			continue
		}
		if before != "" && w.Joint == text.Space && (!formWords[word] || !formWords[before]) {
			terms[before+" "+word] = true
		}
		before = word
		if !formWords[word] {
			terms[word] = true
		}
	}
	return terms
}

// subjectWorth is how much more than the library a topic's wider subject uses a term's
// words, in nats. It is zero for a term that does not end in a noun.
func (n *Namer) subjectWorth(t term, wider model.Vector) float64 {
	if u := n.usages[t.words[len(t.words)-1]]; u.Rate(u.Closing) < nounClosing {
		return 0
	}
	var sum float64
	for _, w := range t.words {
		sum += math.Log1p(float64(wider.At(w)) / n.vocabulary.Frequency(w))
	}
	return max(0, sum/float64(len(t.words))-leastLift)
}

// Wider returns the words of a topic's wider subject: its own and its company's.
func Wider(topics []model.DCM, topic int, sums *model.Accumulator) model.Vector {
	const ownShare, companions, words = 0.2, 25, 1500
	sums.AddVector(topics[topic].Mean, ownShare)
	company := topics[topic].Company.Top(companions)
	for _, c := range company.Scale((1 - ownShare) / company.Sum()) {
		sums.AddVector(topics[c.Index].Mean, c.Value)
	}
	return sums.TakeTop(words)
}

// spell makes a term of folded words. One proper name capitalises the whole.
func (n *Namer) spell(folded string) term {
	var t term
	var forms []string
	for word := range strings.FieldsSeq(folded) {
		index, _ := n.vocabulary.Find(word)
		t.words, forms = append(t.words, index), append(forms, n.vocabulary.Forms[index])
	}
	if t.text = strings.Join(forms, " "); t.text != folded {
		for i := range forms {
			forms[i] = capitalise(forms[i])
		}
		t.text = strings.Join(forms, " ")
	}
	return t
}
