package classifier

import (
	"math"

	"github.com/polyshelf/polyshelf/model"
)

const (
	// Counts are raised to this power, since a word once used is likely to be used again.
	damping = 0.6

	// Only in items of fewer tokens than this does a word's recurrence show its kind: in
	// a book, every word recurs.
	shortItem = 500
	// A word's emphasis rises from the least by one for each such step of residual IDF.
	leastEmphasis, mostEmphasis = 0.1, 2
	emphasisStep                = 0.8
)

// Emphasis says how much each word counts. A word that names an item's subject comes in
// bursts, and one that is merely rare does not.
type Emphasis []float32

// NewEmphasis measures the words by their residual inverse document frequency (Church and
// Gale, 1995): how many fewer items have one than would if its uses fell at random.
func NewEmphasis(v *model.Vocabulary) Emphasis {
	emphasis, items := make(Emphasis, len(v.Words)), float64(v.BookCount)
	for word := range emphasis {
		emphasis[word] = 1
		if float64(v.TokenCount) < shortItem*items {
			residual := math.Log(items * -math.Expm1(-float64(v.Counts[word])/items) / float64(v.Books[word]))
			emphasis[word] = float32(min(leastEmphasis+max(0, residual)/emphasisStep, mostEmphasis))
		}
	}
	return emphasis
}

// Weigh turns a text's counts into those that the classifier should be given.
func (e Emphasis) Weigh(counts model.Vector) model.Vector {
	return counts.Map(func(c model.Entry) float64 { return math.Pow(float64(c.Value), damping) * float64(e[c.Index]) })
}
