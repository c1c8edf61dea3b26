package sampler

import "slices"

// Sweep draws every token's topic afresh, n times over.
func (s *Sampler) Sweep(n int) {
	for range n {
		for first, end := range s.order.batches {
			tokens, topics := s.order.tokens[first:end], s.topics[first:end]
			s.count(tokens, topics, -1)
			drawn := s.drawTopics(first, end)
			s.count(tokens, drawn, +1)
			copy(topics, drawn)
		}
	}
}

// start counts the tokens that have a topic, and then draws the others.
func (s *Sampler) start() {
	s.fillWords()
	s.fillPages()
	clear(s.batch.counts[:])
	for i, k := range s.topics {
		if k != Unassigned {
			s.assign(i, k)
		}
	}
	for first, end := range s.order.batches {
		if !slices.Contains(s.topics[first:end], Unassigned) {
			continue
		}
		for i, k := range s.drawTopics(first, end) {
			if s.topics[first+i] == Unassigned {
				s.assign(first+i, k)
			}
		}
	}
}

// assign gives a topic to a token that is not yet counted.
func (s *Sampler) assign(slot int, topic uint8) {
	s.topics[slot] = topic
	s.count(s.order.tokens[slot:slot+1], s.topics[slot:], +1)
}

// count adds tokens to the counts, or with a change of -1 takes them out.
func (s *Sampler) count(tokens []token, topics []uint8, change int32) {
	words, pages, step := s.words.cells, s.pages.cells, float32(change)
	for i, k := range topics[:len(tokens)] {
		words[tokens[i].word+uint32(k)] += step
		pages[tokens[i].page+uint32(k)] += step
		s.batch.counts[k] += change
	}
}

// drawTopics draws a topic for each token of a batch from the present counts.
// The result is valid until the next call.
func (s *Sampler) drawTopics(first, end int) []uint8 {
	b := &s.batch
	b.tokens = (*[lanes]token)(s.order.tokens[first:])
	b.width = end - first
	s.random.fill(&b.random)
	s.draw(b)
	return b.drawn[:b.width]
}

func (s *Sampler) fillWords() {
	s.words.fill(func(k int) float32 { return s.priors[k].Base })
	for k, prior := range s.priors {
		for _, e := range prior.Words {
			s.words.set(int(e.Index), k, prior.Base+e.Value)
		}
	}
}

func (s *Sampler) fillPages() {
	s.pages.fill(func(k int) float32 { return s.priors[k].Alpha })
}
