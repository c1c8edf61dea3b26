package search

import (
	"cmp"
	"math"
	"slices"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/query"
)

const (
	// maxTopics is how many topics a query is expanded by.
	maxTopics = 5
	// A topic must make the query leastOdds times likelier than the library does as
	// a whole, and weigh leastWeight of the best topic.
	leastOdds, leastWeight = 8.0, 0.15
	// topicShare is how much of a query a topic is asked to explain. The rest is the
	// library's common stock, so that one foreign word does not rule a topic out.
	topicShare = 0.7
)

// weightedTopic is a topic of the expansion. The best has a weight of one.
type weightedTopic struct {
	*collection.Topic
	weight float64
}

// chance is the probability that a DCM's next word is w, after some words have been
// drawn. The DCM is a Pólya urn: each use of a word makes it likelier.
func chance(dcm model.DCM, w queryWord, drawn int) float64 {
	var mean float64
	for _, form := range w.forms {
		mean += float64(dcm.Mean.At(form))
	}
	concentration := float64(dcm.Concentration)
	return (concentration*mean + float64(w.earlier)) / (concentration + float64(drawn))
}

// logOdds compares the probability that a topic generates some words with that of
// the library's word frequencies, which are bursty to the same degree.
func logOdds(dcm model.DCM, words []queryWord) float64 {
	var odds float64
	concentration := float64(dcm.Concentration)
	for i, w := range words {
		common := (concentration*w.frequency + float64(w.earlier)) / (concentration + float64(i))
		odds += math.Log(topicShare*chance(dcm, w, i)/common + 1 - topicShare)
	}
	return odds
}

// likelyTopics returns the visible topics that would most likely generate a query,
// after any that it names outright. Weights are the odds, flattened for long queries.
func (s *Searcher) likelyTopics(q query.Query) []weightedTopic {
	words := s.lexicon.queryWords(q.Significant(s.language))
	var topics []weightedTopic
	for _, e := range s.lexicon.topicsUsing(words) {
		t := s.visible(s.lexicon.Topics[e.Index])
		if t == nil {
			continue
		}
		if odds := logOdds(s.lexicon.DCMs[e.Index], words); odds > math.Log(leastOdds) {
			topics = append(topics, weightedTopic{t, odds / math.Sqrt(float64(len(words)))})
		}
	}
	slices.SortStableFunc(topics, func(a, b weightedTopic) int { return cmp.Compare(b.weight, a.weight) })

	var chosen []weightedTopic
	choose := func(t *collection.Topic, weight float64) {
		// Merged topics come once for each of their parts.
		if weight >= leastWeight && !slices.ContainsFunc(chosen, func(c weightedTopic) bool { return c.Topic == t }) {
			chosen = append(chosen, weightedTopic{t, weight})
		}
	}
	for _, t := range s.names().topicsCalled(q) {
		choose(t, 1)
	}
	for _, t := range first(topics, 2*maxTopics) {
		choose(t.Topic, math.Exp(t.weight-topics[0].weight))
	}
	return first(chosen, maxTopics)
}

// evidence grows with a topic's share of a book and with the amount of text.
func evidence(h *collection.Holding) float64 {
	return math.Sqrt(float64(h.Share)) * math.Log1p(float64(h.Tokens))
}

// topicScores scores every book by its pages on the expansion's topics.
func (r *ranking) topicScores() scores {
	total := make(scores, len(r.scores))
	for _, t := range r.topics {
		for _, h := range t.Holdings {
			total[h.Book.Index] += t.weight * evidence(h)
		}
	}
	return total
}

// via returns the holding that gives a book most of its topic score, or nil.
func (r *ranking) via(b *collection.Book) *collection.Holding {
	var best *collection.Holding
	var most float64
	for _, t := range r.topics {
		if h := b.Holding(t.Topic); h != nil && t.weight*evidence(h) > most {
			best, most = h, t.weight*evidence(h)
		}
	}
	return best
}
