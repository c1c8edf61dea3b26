package suggestion

import (
	"math"
	"slices"

	"github.com/polyshelf/polyshelf/model"
)

const (
	// A book's candidates are so many headings from each source.
	fromNeighbours = 40
	fromClassifier = 20
	fromNames      = 10
	voters         = 15
	// decodedLength is the number of words that a book's vector stands for in decoding.
	decodedLength = 40

	mostSimilar = 3
	mostSupport = 3
)

// The kinds of evidence for a heading.
const (
	constant = iota

	predicted     // The root of the linear model's prediction.
	predictedEach // The same, shared among the heading's carriers.
	voted         // The root of its share of the neighbours' votes.
	closeness     // Of the nearest book that carries it, relative to the nearest of all.
	regard        // How high the book stands among the neighbours of a carrier.
	resemblance   // Of the book's words to those of its carriers.

	likelihood     // Of the text under the classifier, with it as the only topic.
	likelihoodLead // The same, less the best candidate's.
	decoded        // Whether it is in the classifier's best set.
	association    // Of the book's topics with those of its carriers.

	popularity // The logarithm of the number of creators who carry it.
	single     // Whether there is only one.
	subdivided

	mainInText    // How much the text uses the words of its main term.
	leastInText   // The same for the word of them that it uses least.
	restInText    // The same for its subdivisions.
	mainInTitle   // The share of its main term that the title has.
	mainPredicted // The linear model's prediction for its main term, however subdivided.
	lastPart      // The prediction for its last part, which often names a form.
	mainAndLast   // The product of mainInText and lastPart.
	mainAndClose  // The product of mainInText and closeness.

	kinds
)

// candidate is a heading under consideration for one book.
type candidate struct {
	heading    int32
	evidence   [kinds]float32
	confidence float32
	support    []Support
	similar    []model.BookID
}

// examiner is a teacher with working space.
type examiner struct {
	*teacher
	sums    model.Accumulator
	scratch dense
	// byPart holds the linear model's predictions for the parts of headings.
	byPart []float32
}

func newExaminer(t *teacher) *examiner {
	size := len(t.lexicon.Vocabulary.Words) + len(t.lexicon.Topics)
	return &examiner{teacher: t, scratch: make(dense, size), byPart: make([]float32, t.parts)}
}

func (e *examiner) examine(b *book) {
	found := e.index.Search(b.point.Top(indexedTerms), searched, &e.sums)
	near := e.closest(b, found, neighbours, func(b *book) model.Vector { return b.point })
	e.regress(near)
	counts := slices.Clone(b.words).Scale(decodedLength / b.words.Sum())
	headings := slices.Concat(
		e.commonest,
		indexes(e.votes(near).Ranked(fromNeighbours)),
		indexes(e.classifier.Shortlist(counts, fromClassifier, &e.sums)),
		indexes(e.names.Search(b.words, fromNames, &e.sums)),
	)
	slices.Sort(headings)
	for _, h := range slices.Compact(headings) {
		b.candidates = append(b.candidates, candidate{heading: h})
	}
	e.askNeighbours(b, near)
	e.askParts(b, near)
	e.askClassifier(b, counts)
	for i := range b.candidates {
		e.askHeading(b, &b.candidates[i])
	}
	if b.fold != uncatalogued {
		byWords := e.closest(b, found, baselineVoters, func(b *book) model.Vector { return b.profile.Words })
		b.baselines = baselines{commonest: e.commonest, neighbours: indexes(e.votes(byWords).Ranked(judged))}
		b.reachable = e.known(b.headings)
	}
}

func (e *examiner) askNeighbours(b *book, near []neighbour) {
	votes := e.votes(near[:min(voters, len(near))])
	for i := range b.candidates {
		c := &b.candidates[i]
		var prediction float32
		for _, n := range near {
			if !slices.Contains(n.headings, c.heading) {
				continue
			}
			prediction += n.weight
			c.evidence[regard] = max(c.evidence[regard], n.regards.At(int32(b.Index)))
			if c.similar == nil {
				c.evidence[closeness] = n.similarity / near[0].similarity
			}
			if len(c.similar) < mostSimilar {
				c.similar = append(c.similar, n.ID)
			}
		}
		c.evidence[predicted], c.evidence[voted] = root(prediction), root(votes.At(c.heading))
		c.evidence[predictedEach] = root(prediction / float32(e.carriers[c.heading]))
	}
}

// askParts lets headings that share a main term or a subdivision speak for each other.
func (e *examiner) askParts(b *book, near []neighbour) {
	var touched []int32
	for _, n := range near {
		first := len(touched)
		for _, h := range n.headings {
			for _, part := range e.headings[h].parts {
				if !slices.Contains(touched[first:], part) {
					touched = append(touched, part)
					e.byPart[part] += n.weight
				}
			}
		}
	}
	for i := range b.candidates {
		evidence, parts := &b.candidates[i].evidence, e.headings[b.candidates[i].heading].parts
		evidence[mainPredicted], evidence[lastPart] = root(e.byPart[parts[0]]), root(e.byPart[parts[len(parts)-1]])
	}
	for _, part := range touched {
		e.byPart[part] = 0
	}
}

func (e *examiner) askClassifier(b *book, counts model.Vector) {
	set := e.classifier.Decode(counts, &e.sums)
	best := float32(math.Inf(-1))
	for i := range b.candidates {
		c := &b.candidates[i]
		c.evidence[likelihood] = float32(e.classifier.Likelihood(counts, c.heading) / decodedLength)
		c.evidence[decoded] = indicator(slices.Contains(set, c.heading))
		best = max(best, c.evidence[likelihood])
	}
	for i := range b.candidates {
		b.candidates[i].evidence[likelihoodLead] = b.candidates[i].evidence[likelihood] - best
	}
}

// askHeading weighs what the heading itself has in common with the book.
func (e *examiner) askHeading(b *book, c *candidate) {
	h, evidence := e.headings[c.heading], &c.evidence
	evidence[constant] = 1
	evidence[association] = float32(b.profile.Topics.Dot(e.topics[c.heading]))
	evidence[popularity] = float32(math.Log(float64(e.creators[c.heading])))
	evidence[single], evidence[subdivided] = indicator(e.creators[c.heading] == 1), indicator(len(h.parts) > 1)

	inText := func(word int32) float32 { return root(b.words.At(word)) }
	inTitle := func(word int32) float32 { return indicator(b.title.At(word) > 0) }
	evidence[mainInText], evidence[leastInText] = presence(h.main, inText)
	evidence[restInText], _ = presence(h.rest, inText)
	evidence[mainInTitle], _ = presence(h.main, inTitle)
	evidence[mainAndLast] = evidence[mainInText] * evidence[lastPart]
	evidence[mainAndClose] = evidence[mainInText] * evidence[closeness]
	evidence[resemblance] = float32(b.words.Dot(e.words[c.heading]))
	c.support = e.support(b, c.heading)
}

// presence returns the mean, weighted by rarity, and the least of the words' strengths.
func presence(words []spelling, strength func(word int32) float32) (mean, least float32) {
	var total float32
	for i, s := range words {
		var best float32
		for _, word := range s.words {
			best = max(best, strength(word))
		}
		if i == 0 || best < least {
			least = best
		}
		mean, total = mean+best*s.rarity, total+s.rarity
	}
	if total == 0 {
		return 0, 0
	}
	return mean / total, least
}

// support finds the book's best passages on the topics that it shares with a heading's carriers.
func (e *examiner) support(b *book, heading int32) []Support {
	var support []Support
	shared := e.topics[heading].Map(func(t model.Entry) float64 { return float64(t.Value * b.profile.Topics.At(t.Index)) })
	for _, t := range shared.Ranked(2 * mostSupport) {
		held := b.Holding(e.snapshot.Topic(e.lexicon.Topics[t.Index]))
		if t.Value == 0 || held == nil || held.Topic.Hidden || len(support) == mostSupport {
			continue
		}
		if !slices.ContainsFunc(support, func(s Support) bool { return s.Peak == held.Best.Peak }) {
			support = append(support, Support{held.Topic.ID, held.Best})
		}
	}
	return support
}

func root(x float32) float32 { return float32(math.Sqrt(float64(max(x, 0)))) }

func indicator(holds bool) float32 {
	if holds {
		return 1
	}
	return 0
}
