package sampler

import "math"

// LogLikelihood returns log p(w, z) in nats per token, or 0 for an empty book.
func (s *Sampler) LogLikelihood() float64 {
	if len(s.topics) == 0 {
		return 0
	}
	var alphas float64
	for _, prior := range s.priors {
		alphas += float64(prior.Alpha)
	}

	// The chain rule: each token is predicted from the tokens before it.
	var (
		sum     float64
		stride  = uint32(s.words.stride)
		byWord  = make([]int32, len(s.words.cells))
		byTopic [MaxTopics]int32
	)
	for _, slots := range s.order.byPage() {
		var onPage [MaxTopics]int32
		for i, slot := range slots {
			row, k := s.order.tokens[slot].word, s.topics[slot]
			prior, cell := &s.priors[k], &byWord[row+uint32(k)]
			beta := prior.Base + prior.Words.At(int32(row/stride))
			topic := (float64(onPage[k]) + float64(prior.Alpha)) / (float64(i) + alphas)
			word := (float64(*cell) + float64(beta)) / (float64(byTopic[k]) + float64(prior.Total))
			sum += math.Log(topic * word)
			onPage[k]++
			byTopic[k]++
			*cell++
		}
	}
	return sum / float64(len(s.topics))
}
