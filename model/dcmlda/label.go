package dcmlda

import (
	"sync"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/sampler"
)

const (
	topicAlpha = 0.1
	// General Language is one more topic, which every page expects to use and no
	// book can bend.
	generalAlpha         = 10
	generalConcentration = 1e6
	// A book's own topics start with this pseudo-count for each of its words, and
	// the library's topics have this many for the whole vocabulary besides their own.
	ownBeta         = 0.01
	sharedSmoothing = 100
	// Concentration is the weight of a library topic as a prior, in tokens. Minka's
	// estimate is too weak to keep a topic to its subject from round to round.
	Concentration = 5000
)

// Recipe says how many topics a book is given, and for how long it is sampled.
type Recipe struct {
	// Shared topics come from the library. Own topics start from nothing.
	Shared, Own int
	Sweeps      int
}

var samplers = sync.Pool{New: func() any { return new(sampler.Sampler) }}

// Label samples a topic for each token of a book. It also returns the sample's
// log-likelihood per token.
func (p *Priors) Label(d *model.Document, recipe Recipe, seed uint64) (model.Labels, float64) {
	shared := p.Select(d, min(recipe.Shared, sampler.MaxTopics-1-recipe.Own))
	labels := model.Labels{Topics: append([]int32{model.GeneralLanguage}, shared...)}
	for range recipe.Own {
		labels.Topics = append(labels.Topics, model.OwnTopic)
	}

	s := samplers.Get().(*sampler.Sampler)
	defer samplers.Put(s)
	s.Reset(d.Pages, len(d.Words), p.forBook(d, labels.Topics), seed)
	if len(shared) == 0 {
		s.StartRandom()
	} else {
		s.StartFromPriors()
	}
	s.Sweep(recipe.Sweeps)
	labels.Pages = s.Topics()
	return labels, s.LogLikelihood()
}

// forBook restates the priors of some topics in a book's own words.
func (p *Priors) forBook(d *model.Document, topics []int32) []sampler.Prior {
	size := float32(len(p.lexicon.Vocabulary.Words))
	base := sharedSmoothing / max(size, 10_000)
	priors := make([]sampler.Prior, len(topics))
	for slot, topic := range topics {
		switch topic {
		case model.GeneralLanguage:
			words := make(model.Vector, len(d.Words))
			for i, word := range d.Words {
				words[i] = model.Entry{Index: int32(i), Value: generalConcentration * p.lexicon.General[word]}
			}
			priors[slot] = sampler.Prior{Alpha: generalAlpha, Base: base, Words: words, Total: generalConcentration + base*size}
		case model.OwnTopic:
			priors[slot] = sampler.Prior{Alpha: topicAlpha, Base: ownBeta, Total: ownBeta * float32(max(1, len(d.Words)))}
		default:
			words := restrict(p.lexicon.DCMs[topic].Mean, d.Words).Scale(Concentration)
			priors[slot] = sampler.Prior{Alpha: topicAlpha, Base: base, Words: words, Total: Concentration + base*size}
		}
	}
	return priors
}

// restrict returns v's values for some ascending indexes, by position among them.
func restrict(v model.Vector, indexes []int32) model.Vector {
	restricted := make(model.Vector, 0, min(len(v), len(indexes)))
	for i, j := 0, 0; i < len(v) && j < len(indexes); {
		switch {
		case v[i].Index < indexes[j]:
			i++
		case v[i].Index > indexes[j]:
			j++
		default:
			restricted = append(restricted, model.Entry{Index: int32(j), Value: v[i].Value})
			i++
			j++
		}
	}
	return restricted
}
