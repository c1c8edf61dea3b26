package classifier

import "github.com/polyshelf/polyshelf/model"

// Example is a text whose topics are known.
type Example struct {
	Counts model.Vector
	Topics []int32
}

// Train estimates the distributions of n topics by steps of EM, keeping so many words
// for each. A topic starts from all the words of its examples, and gives up those
// that General Language or their other topics explain better.
func Train(examples []Example, n int, general []float32, words, steps int) []model.Vector {
	parts := make([][]model.Vector, n)
	for _, example := range examples {
		for _, t := range example.Topics {
			parts[t] = append(parts[t], example.Counts)
		}
	}
	topics := maximise(parts, words)
	for range steps {
		c := &Classifier{odds: oddsOf(topics, general)}
		clear(parts)
		for _, example := range examples {
			for i, expected := range c.Expect(example) {
				parts[example.Topics[i]] = append(parts[example.Topics[i]], expected)
			}
		}
		topics = maximise(parts, words)
	}
	return topics
}

// Expect is the E step for one text. It returns, for each of its topics, how often
// that state is expected to have written each word.
func (c *Classifier) Expect(example Example) []model.Vector {
	m := newMixture(example.Counts)
	expected := make([]model.Vector, len(example.Topics))
	for i, t := range example.Topics {
		expected[i] = meet(example.Counts, c.odds[t])
		m.add(expected[i], 1)
	}
	for _, words := range expected {
		for i, e := range words {
			count := example.Counts[e.Index]
			words[i] = model.Entry{Index: count.Index, Value: count.Value * e.Value / float32(m.totals[e.Index])}
		}
	}
	return expected
}

// maximise is the M step. It adds up each topic's counts, and makes a distribution of
// the given number of words. A topic without counts has no words.
func maximise(counts [][]model.Vector, words int) []model.Vector {
	topics := make([]model.Vector, len(counts))
	var sums model.Accumulator
	for t, parts := range counts {
		for _, part := range parts {
			sums.AddVector(part, 1)
		}
		topics[t] = sums.TakeTop(words)
		topics[t].Scale(1 / topics[t].Sum())
	}
	return topics
}
