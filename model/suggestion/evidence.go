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
}

// examiner is a teacher with working space.
type examiner struct {
	*teacher
	sums model.Accumulator
	// byPart holds the linear model's predictions for the parts of headings.
	byPart []float32
}

func newExaminer(t *teacher) *examiner {
	return &examiner{teacher: t, byPart: make([]float32, t.parts)}
}

func (e *examiner) examine(b *book) {
	found := e.index.Search(b.key, searched, &e.sums)
	b.near = e.closest(b, found, neighbours, func(b *book) model.Vector { return b.point })
	e.regress(b.near)
	words, counts := b.words(), slices.Clone(b.gist).Scale(decodedLength/b.gist.Sum())
	headings := slices.Concat(
		e.commonest,
		indexes(e.votes(b.near).Ranked(fromNeighbours)),
		indexes(e.classifier.Shortlist(counts, fromClassifier, &e.sums)),
		indexes(e.names.Search(words, fromNames, &e.sums)),
	)
	slices.Sort(headings)
	headings = slices.Compact(headings)
	b.candidates = make([]candidate, len(headings))
	for i, h := range headings {
		b.candidates[i].heading = h
	}
	e.askNeighbours(b)
	e.askParts(b)
	e.askClassifier(b, counts)
	e.askHeadings(b, words)
	if b.fold != uncatalogued {
		byWords := e.closest(b, found, baselineVoters, func(b *book) model.Vector { return b.profile.Words })
		b.baselines = baselines{commonest: e.commonest, neighbours: indexes(e.votes(byWords).Ranked(judged))}
		b.reachable = e.known(b.headings)
	}
}

func (e *examiner) askNeighbours(b *book) {
	votes := e.votes(b.near[:min(voters, len(b.near))])
	for i := range b.candidates {
		c := &b.candidates[i]
		var prediction float32
		for _, n := range b.near {
			if !n.carries(c.heading) {
				continue
			}
			prediction += n.weight
			c.evidence[regard] = max(c.evidence[regard], n.regards.At(int32(b.Index)))
			c.evidence[closeness] = max(c.evidence[closeness], n.similarity/b.near[0].similarity)
		}
		c.evidence[predicted], c.evidence[voted] = root(prediction), root(votes.At(c.heading))
		c.evidence[predictedEach] = root(prediction / float32(e.carriers[c.heading]))
	}
}

// askParts lets headings that share a main term or a subdivision speak for each other.
func (e *examiner) askParts(b *book) {
	var touched []int32
	for _, n := range b.near {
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
		c.evidence[decoded] = float32(model.Indicator(slices.Contains(set, c.heading)))
		best = max(best, c.evidence[likelihood])
	}
	for i := range b.candidates {
		b.candidates[i].evidence[likelihoodLead] = b.candidates[i].evidence[likelihood] - best
	}
}

// askHeadings weighs what each heading itself has in common with the book and its words.
func (e *examiner) askHeadings(b *book, words model.Vector) {
	inText := func(word int32) float32 { return root(words.At(word)) }
	inTitle := func(word int32) float32 { return float32(model.Indicator(b.title.At(word) > 0)) }
	e.sums.AddVector(words, 1)
	defer e.sums.Clear()
	for i := range b.candidates {
		c := &b.candidates[i]
		h, evidence, creators := e.headings[c.heading], &c.evidence, e.creators[c.heading]
		evidence[constant] = 1
		evidence[resemblance] = float32(e.sums.Dot(e.words[c.heading]))
		evidence[association] = float32(b.profile.Topics.Dot(e.topics[c.heading]))
		evidence[popularity] = float32(math.Log(float64(creators)))
		evidence[single], evidence[subdivided] = float32(model.Indicator(creators == 1)), float32(model.Indicator(len(h.parts) > 1))

		evidence[mainInText], evidence[leastInText] = presence(h.main, inText)
		evidence[restInText], _ = presence(h.rest, inText)
		evidence[mainInTitle], _ = presence(h.main, inTitle)
		evidence[mainAndLast] = evidence[mainInText] * evidence[lastPart]
		evidence[mainAndClose] = evidence[mainInText] * evidence[closeness]
	}
}

func root(x float32) float32 { return float32(math.Sqrt(float64(max(x, 0)))) }
