package dcmlda

import "github.com/polyshelf/polyshelf/model"

// ballot adds up one page's evidence for every topic, and finds the best few. Unlike
// a [model.Accumulator], it adds without a branch.
type ballot struct {
	scores   []float32
	evidence []model.Vector
	entries  int // In all the evidence.
	best     []model.Entry
}

func newBallot(topics, places int) *ballot {
	return &ballot{scores: make([]float32, topics), best: make([]model.Entry, places)}
}

func (b *ballot) add(evidence model.Vector) {
	scores := b.scores
	for _, e := range evidence {
		scores[e.Index] += e.Value
	}
	b.evidence, b.entries = append(b.evidence, evidence), b.entries+len(evidence)
}

// take returns the best scores in descending order, padded with zeros, and starts the
// next page. It reads the scores or the evidence, whichever is shorter, so that a page
// costs no more as the library gains topics.
func (b *ballot) take() []model.Entry {
	clear(b.best)
	scores, least := b.scores, float32(0)
	if len(scores) <= b.entries {
		for topic, score := range scores {
			if score > least {
				least = b.place(model.Entry{Index: int32(topic), Value: score})
			}
		}
		clear(scores)
	} else {
		for _, evidence := range b.evidence {
			for _, e := range evidence {
				if score := scores[e.Index]; score >= least && score > 0 {
					least = b.place(model.Entry{Index: e.Index, Value: score})
				}
				scores[e.Index] = 0
			}
		}
	}
	b.evidence, b.entries = b.evidence[:0], 0
	return b.best
}

// place puts a score among the best if it belongs there, and returns the least of them.
func (b *ballot) place(score model.Entry) float32 {
	for i := len(b.best) - 1; i >= 0 && model.ByValue(score, b.best[i]) < 0; i-- {
		if i+1 < len(b.best) {
			b.best[i+1] = b.best[i]
		}
		b.best[i] = score
	}
	return b.best[len(b.best)-1].Value
}
