// Package sampler finds the topics of one book by collapsed Gibbs sampling
// over its pages (Griffiths and Steyvers, "Finding scientific topics", 2004).
//
// A token of word w on page d takes topic k with probability proportional to
//
//	(n[d,k] + alpha[k]) × (n[w,k] + beta[w,k]) / (n[k] + Σ beta[·,k])
//
// where n counts the other tokens. A seed gives the same topics on every
// processor. See docs/sampler.md for the method.
package sampler

import (
	"fmt"

	"github.com/polyshelf/polyshelf/model"
)

const (
	// MaxTopics is the most topics that a book can have.
	MaxTopics = 255
)

// Prior is what is known of a topic before the book is read. Alpha, Base and
// Total must be positive.
type Prior struct {
	// Alpha is the topic's pseudo-count on every page.
	Alpha float32
	// Base is every word's pseudo-count.
	Base float32
	// Words holds further pseudo-counts, by the book's own word index.
	Words model.Vector
	// Total is the sum of the pseudo-counts over the whole vocabulary,
	// including words that the book lacks.
	Total float32
}

// Sampler holds the state of one book. Call [Sampler.Reset], then one of the
// Start methods, then [Sampler.Sweep]. The zero value is ready for Reset, and
// reuses its memory from book to book. It is not safe for concurrent use.
type Sampler struct {
	priors []Prior
	order  order
	topics []uint8 // of each token, in the order of visiting
	words  table
	pages  table
	batch  batch
	random random
	draw   func(*batch)
}

// Reset loads a book whose pages hold word indexes below words. It panics
// unless there are 1 to [MaxTopics] priors. Their Words must not change until
// the next Reset.
func (s *Sampler) Reset(pages [][]int32, words int, priors []Prior, seed uint64) {
	if len(priors) < 1 || len(priors) > MaxTopics {
		panic(fmt.Sprintf("sampler: %d topics, want 1 to %d", len(priors), MaxTopics))
	}
	s.priors = append(s.priors[:0], priors...)
	s.random = newRandom(seed)
	s.draw = chosen().draw

	s.words.reset(words, len(priors))
	s.pages.reset(len(pages), len(priors))
	for d, page := range pages {
		s.pages.sizes[d] = int32(len(page))
		for _, w := range page {
			s.words.sizes[w]++
		}
	}
	s.order.arrange(pages, words, s.words.stride)
	s.topics = resize(s.topics, len(s.order.slots))
	s.batch.reset(s.words.cells, s.pages.cells, priors)
}

// StartRandom gives every token a uniformly random topic.
func (s *Sampler) StartRandom() {
	s.clearCounts()
	for i := range s.topics {
		s.topics[i] = uint8(s.random.below(len(s.priors)))
	}
	s.count(s.order.tokens[:len(s.topics)], s.topics, +1)
}

// StartFromPriors draws each token's topic given the priors and the tokens
// drawn before it.
func (s *Sampler) StartFromPriors() {
	s.clearCounts()
	for first, end := range s.order.batches {
		s.redraw(first, end)
	}
}

// Topics returns a fresh copy of every token's topic, by page.
func (s *Sampler) Topics() [][]uint8 {
	topics := make([][]uint8, len(s.pages.sizes))
	free := make([]uint8, len(s.topics))
	for d, slots := range s.order.byPage() {
		n := len(slots)
		topics[d], free = free[:n:n], free[n:]
		for i, slot := range slots {
			topics[d][i] = s.topics[slot]
		}
	}
	return topics
}

// resize returns n zero elements, in the memory of s if it is large enough.
func resize[T any](s []T, n int) []T {
	return append(s[:0], make([]T, n)...)
}
