package passages

import (
	"cmp"
	"slices"

	"github.com/polyshelf/polyshelf/model"
)

const (
	// A book's sample of a topic is of this many pages at most, of which the topic has
	// this share and this many tokens.
	samplePages       = 4
	leastSampleShare  = 0.2
	leastSampleTokens = 3
	// A gist is drawn from the strongest samples of this many creators.
	gistCreators = 10
	gistWords    = 300
)

// Sample is what a book says on the pages where a topic is strongest.
type Sample struct {
	// Words holds the share of those pages that have each word, whichever topic it was
	// given there. General Language is left out.
	Words model.Vector
	// Tokens counts the topic's own tokens on them.
	Tokens int32
}

// Samples returns a sample for each slot of a labelled book. It is empty for a topic
// that leads on no page.
func Samples(d *model.Document, labels *model.Labels) []Sample {
	bySlot, sizes := labels.PageSizes()
	samples := make([]Sample, len(labels.Topics))
	lastSeen, visit := make([]int32, len(d.Words)), int32(0)
	var sums model.Accumulator
	for slot, tokens := range bySlot {
		if labels.Topics[slot] < 0 {
			continue
		}
		pages := strongPages(tokens, sizes).Top(samplePages)
		for _, page := range pages {
			visit++
			for i, word := range d.Pages[page.Index] {
				if lastSeen[word] != visit && labels.Topics[labels.Pages[page.Index][i]] != model.GeneralLanguage {
					lastSeen[word] = visit
					sums.Add(d.Words[word], 1/float32(len(pages)))
				}
			}
		}
		samples[slot] = Sample{sums.Take(), int32(pages.Sum())}
	}
	return samples
}

// strongPages returns a topic's tokens on the pages of which it has a real part.
func strongPages(tokens, sizes []int32) model.Vector {
	var pages model.Vector
	for p, n := range tokens {
		if n >= leastSampleTokens && float32(n) >= leastSampleShare*float32(sizes[p]) {
			pages = append(pages, model.Entry{Index: int32(p), Value: float32(n)})
		}
	}
	return pages
}

// Gist is what a reader finds who opens a topic's best pages across the library.
type Gist struct {
	// Words holds the share of those pages that have each word.
	Words model.Vector
	// Agreement is how alike the pages of different creators are: the mean cosine of
	// their words, weighted by rarity.
	Agreement float64
}

// NewGist pools the samples of one topic, given the creator of each.
func NewGist(samples []Sample, creators []int32, v *model.Vocabulary) Gist {
	var words, directions model.Accumulator
	var total, squares float64
	chosen := strongest(samples, creators)
	for _, s := range chosen {
		weight := float64(s.Tokens)
		total, squares = total+weight, squares+weight*weight
		words.AddVector(s.Words, float32(weight))
		directions.AddVector(s.Words.Map(func(e model.Entry) float64 { return float64(e.Value) * v.Rarity(e.Index) }).Normalise(), float32(weight))
	}
	g := Gist{Words: words.TakeTop(gistWords).Scale(1 / total)}
	if sum := directions.Take(); len(chosen) > 1 {
		// The square of a sum of unit vectors is that of the weights, plus all the cross terms.
		g.Agreement = (sum.Dot(sum) - squares) / (total*total - squares)
	}
	return g
}

// strongest returns the strongest sample of each of the leading creators.
func strongest(samples []Sample, creators []int32) []Sample {
	order := make([]int, len(samples))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(samples[b].Tokens, samples[a].Tokens) })
	var chosen []Sample
	var heard []int32
	for _, i := range order {
		if len(chosen) < gistCreators && samples[i].Tokens > 0 && !slices.Contains(heard, creators[i]) {
			chosen, heard = append(chosen, samples[i]), append(heard, creators[i])
		}
	}
	return chosen
}
