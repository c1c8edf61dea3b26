package discovery

import (
	"math"
	"math/rand/v2"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/classifier"
	"github.com/polyshelf/polyshelf/model/cluster"
	"github.com/polyshelf/polyshelf/model/nearest"
)

const (
	// A library is cut into passages within these bounds, in tokens. If that would give
	// more than so many, and more than a few for each book, they are sampled.
	shortestPassage, longestPassage = 80, 300
	mostPassages                    = 40_000
	passagesPerBook                 = 4
	// A passage is known by its most telling terms.
	passageTerms = 80

	// Passages tell of one event if the cosine of their TF-IDF vectors reaches this.
	twinSimilarity = 0.6
	mostTwins      = 8
	twinTerms      = 25
	twinDepth      = 100
)

// Passage is a short item, a few pages of a long one, or an event: several passages
// that say the same.
type Passage struct {
	Creator int32
	Counts  model.Vector
}

// Cut returns a document's passages. Each gives at least one, if it has any words.
func (t *Terms) Cut(d *model.Document, creator int32, v *model.Vocabulary, seed uint64) []Passage {
	size := min(max(int(v.TokenCount)/mostPassages, shortestPassage), longestPassage)
	share := float64(max(mostPassages, passagesPerBook*v.BookCount)*size) / float64(max(1, v.TokenCount))
	spans := classifier.Passages(d, size)
	if wanted := int(math.Ceil(share * float64(len(spans)))); wanted < len(spans) {
		rand.New(rand.NewPCG(seed, 0)).Shuffle(len(spans), func(i, j int) { spans[i], spans[j] = spans[j], spans[i] })
		spans = spans[:wanted]
	}

	var passages []Passage
	var sums model.Accumulator
	for _, span := range spans {
		for _, page := range d.Pages[span.First:span.End] {
			t.count(d, page, &sums)
		}
		if counts := t.Emphasis.Weigh(sums.Take()); len(counts) > 0 {
			passages = append(passages, Passage{creator, t.telling(counts, passageTerms)})
		}
	}
	return passages
}

// weigh returns TF-IDF weights.
func (t *Terms) weigh(counts model.Vector) model.Vector {
	return counts.Map(func(e model.Entry) float64 { return float64(e.Value * t.Rarities[e.Index]) })
}

// telling returns the counts of the n terms that weigh most.
func (t *Terms) telling(counts model.Vector, n int) model.Vector {
	if len(counts) <= n {
		return counts
	}
	return t.weigh(counts).Top(n).Map(func(e model.Entry) float64 { return float64(counts.At(e.Index)) })
}

// Twins finds near-identical passages. It is safe for concurrent use.
type Twins struct {
	points, keys []model.Vector
	index        *nearest.Index
}

// NewTwins indexes the passages.
func NewTwins(passages []Passage, t *Terms) *Twins {
	twins := new(Twins)
	for _, p := range passages {
		point := t.weigh(p.Counts).Normalise()
		twins.points, twins.keys = append(twins.points, point), append(twins.keys, point.Top(twinTerms))
	}
	twins.index = nearest.NewIndex(twins.keys, twinDepth)
	return twins
}

// Links links one of several equal shares of the passages to their twins.
func (t *Twins) Links(share, shares int) []cluster.Link {
	var links []cluster.Link
	var sums model.Accumulator
	for from := share; from < len(t.points); from += shares {
		for _, found := range t.index.Search(t.keys[from], mostTwins, &sums) {
			if similarity := t.points[from].Dot(t.points[found.Index]); int(found.Index) != from && similarity >= twinSimilarity/2 {
				links = append(links, cluster.Link{From: int32(from), To: found.Index, Similarity: float32(similarity)})
			}
		}
	}
	return links
}

// Events merges twins. They share all their topics, so their intersection would show
// a combination and not a topic.
func (t *Terms) Events(passages []Passage, links []cluster.Link) []Passage {
	var events []Passage
	var sums model.Accumulator
	for _, members := range cluster.Agglomerate(len(passages), links, twinSimilarity) {
		for _, m := range members {
			sums.AddVector(passages[m].Counts, 1/float32(len(members)))
		}
		events = append(events, Passage{passages[members[0]].Creator, t.telling(sums.Take(), passageTerms)})
	}
	return events
}

// GeneralLanguage returns the distribution of the terms over all the events.
func (t *Terms) GeneralLanguage(events []Passage) []float32 {
	general := make([]float32, len(t.Rarities))
	var total float64
	for _, event := range events {
		total += event.Counts.Sum()
	}
	for _, event := range events {
		for _, e := range event.Counts {
			general[e.Index] += e.Value / float32(total)
		}
	}
	return general
}
