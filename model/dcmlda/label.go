package dcmlda

import (
	"sync"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/sampler"
)

const (
	ownAlpha      = 0.1
	leastAlpha    = 0.02
	expectedAlpha = 100
	// General Language is one more topic, which every page expects to use and no
	// book can bend.
	generalAlpha         = 40
	generalConcentration = 1e6
	// A book's own topics start with this pseudo-count for each of its words, and
	// the library's topics have this many for the whole vocabulary besides their own.
	ownBeta         = 0.01
	sharedSmoothing = 100
	// sharedConcentration is the weight of a library topic as a prior, in tokens. Minka's
	// estimate differs from topic to topic, and can be too weak to keep one to its subject.
	sharedConcentration = 20000
)

// Recipe says how many topics a book is given, and for how long it is sampled.
type Recipe struct {
	// Shared topics come from the library. Own topics start from nothing.
	Shared, Own int
	// PagesPerVoter lets one page in so many choose the shared topics. Zero is as one.
	PagesPerVoter int
	Sweeps        int
}

// workbench is the memory that labelling reuses from book to book.
type workbench struct {
	sampler.Sampler
	positions []int32
}

var workbenches = sync.Pool{New: func() any { return new(workbench) }}

// Label samples a topic for each token of a book.
func (p *Priors) Label(d *model.Document, recipe Recipe, seed uint64) model.Labels {
	w := workbenches.Get().(*workbench)
	defer workbenches.Put(w)
	return p.label(w, d, recipe, seed)
}

// LabelAndScore is [Priors.Label], and also returns the sample's log-likelihood per token.
func (p *Priors) LabelAndScore(d *model.Document, recipe Recipe, seed uint64) (model.Labels, float64) {
	w := workbenches.Get().(*workbench)
	defer workbenches.Put(w)
	labels := p.label(w, d, recipe, seed)
	return labels, w.LogLikelihood()
}

func (p *Priors) label(w *workbench, d *model.Document, recipe Recipe, seed uint64) model.Labels {
	shared := p.choose(d, recipe, seed)
	labels := model.Labels{Topics: []int32{model.GeneralLanguage}}
	for _, topic := range shared {
		labels.Topics = append(labels.Topics, topic.Index)
	}
	for range recipe.Own {
		labels.Topics = append(labels.Topics, model.OwnTopic)
	}

	priors := w.priors(d, labels.Topics, p.lexicon)
	for i, topic := range shared {
		priors[1+i].Alpha = leastAlpha + expectedAlpha*topic.Value
	}
	w.Reset(d.Pages, len(d.Words), priors, seed)
	if len(shared) == 0 {
		w.StartRandom()
	} else {
		w.StartFromPriors()
	}
	w.Sweep(recipe.Sweeps)
	labels.Pages = w.Topics()
	return labels
}

// priors restates the priors of some topics in a book's own words. It leaves the
// alphas of the library's topics to the caller.
func (w *workbench) priors(d *model.Document, topics []int32, lexicon *model.Lexicon) []sampler.Prior {
	if len(w.positions) < len(lexicon.Vocabulary.Words) {
		w.positions = make([]int32, len(lexicon.Vocabulary.Words))
	}
	for i, word := range d.Words {
		w.positions[word] = int32(i + 1)
	}
	defer func() {
		for _, word := range d.Words {
			w.positions[word] = 0
		}
	}()

	size := float32(len(lexicon.Vocabulary.Words))
	base := sharedSmoothing / max(size, 10_000)
	priors := make([]sampler.Prior, len(topics))
	for slot, topic := range topics {
		switch topic {
		case model.GeneralLanguage:
			words := make(model.Vector, len(d.Words))
			for i, word := range d.Words {
				words[i] = model.Entry{Index: int32(i), Value: generalConcentration * lexicon.General[word]}
			}
			priors[slot] = sampler.Prior{Alpha: generalAlpha, Base: base, Words: words, Total: generalConcentration + base*size}
		case model.OwnTopic:
			priors[slot] = sampler.Prior{Alpha: ownAlpha, Base: ownBeta, Total: ownBeta * float32(max(1, len(d.Words)))}
		default:
			words := restrict(lexicon.DCMs[topic].Mean, w.positions).Scale(sharedConcentration)
			priors[slot] = sampler.Prior{Base: base, Words: words, Total: sharedConcentration + base*size}
		}
	}
	return priors
}

// restrict returns the part of v that is about a book's words, renumbered as the
// book has them. Positions holds one more than each word's position, or zero.
func restrict(v model.Vector, positions []int32) model.Vector {
	restricted, n := make(model.Vector, len(v)+1), 0
	for _, e := range v {
		position := positions[e.Index]
		restricted[n] = model.Entry{Index: position - 1, Value: e.Value}
		n += int(min(position, 1)) // A branch here would be mispredicted half the time.
	}
	return restricted[:n]
}
