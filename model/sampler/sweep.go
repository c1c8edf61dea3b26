package sampler

// Sweep draws every token's topic afresh, n times over.
func (s *Sampler) Sweep(n int) {
	for range n {
		for first, end := range s.order.batches {
			s.count(s.order.tokens[first:end], s.topics[first:end], -1)
			s.redraw(first, end)
		}
	}
}

// redraw draws and counts the topics of a batch whose tokens are not in the counts.
func (s *Sampler) redraw(first, end int) {
	drawn := s.drawTopics(first, end)
	s.count(s.order.tokens[first:end], drawn, +1)
	copy(s.topics[first:end], drawn)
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

// clearCounts leaves only the priors in the tables.
func (s *Sampler) clearCounts() {
	s.words.fill(func(k int) float32 { return s.priors[k].Base })
	for k, prior := range s.priors {
		for _, e := range prior.Words {
			s.words.set(int(e.Index), k, prior.Base+e.Value)
		}
	}
	s.pages.fill(func(k int) float32 { return s.priors[k].Alpha })
	clear(s.batch.counts[:])
}
