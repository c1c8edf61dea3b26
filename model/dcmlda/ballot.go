package dcmlda

import "github.com/polyshelf/polyshelf/model"

// ballot adds up one page's evidence for every topic, and finds the best few.
type ballot struct {
	scores   []float32
	evidence []model.Vector
	entries  int // In all the evidence.
	best     []model.Entry
	touched  int32 // Keeps the compiler from dropping reads that only warm the cache.
}

func newBallot(topics, places int) *ballot {
	return &ballot{scores: make([]float32, topics), best: make([]model.Entry, places)}
}

// add notes one word's evidence.
func (b *ballot) add(evidence model.Vector) {
	b.evidence, b.entries = append(b.evidence, evidence), b.entries+len(evidence)
}

// count adds up the evidence. Its time goes in waiting for memory, so it first reads
// from every cache line, which lets those waits overlap, and then takes four entries
// at once.
func (b *ballot) count() {
	const entriesPerLine = 8
	scores, touched := b.scores, int32(0)
	for _, evidence := range b.evidence {
		for i := 0; i < len(evidence); i += entriesPerLine {
			touched += evidence[i].Index
		}
	}
	b.touched = touched
	for _, evidence := range b.evidence {
		for ; len(evidence) >= 4; evidence = evidence[4:] {
			e, f, g, h := evidence[0], evidence[1], evidence[2], evidence[3]
			w, x, y, z := scores[e.Index], scores[f.Index], scores[g.Index], scores[h.Index]
			scores[e.Index], scores[f.Index], scores[g.Index], scores[h.Index] = w+e.Value, x+f.Value, y+g.Value, z+h.Value
		}
		for _, e := range evidence {
			scores[e.Index] += e.Value
		}
	}
}

// take returns the best scores in descending order, padded with zeros, and starts the
// next page. It reads the scores or the evidence, whichever is shorter, so that a page
// costs no more as the library gains topics.
func (b *ballot) take() []model.Entry {
	b.count()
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
