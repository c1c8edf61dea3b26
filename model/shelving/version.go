package shelving

import (
	"math"

	"github.com/polyshelf/polyshelf/model"
)

const (
	versionWords     = 10
	distinctiveWords = 8
	// A word used less than this may be an accident or a misreading.
	leastDistinctiveUses = 3
	// Fewer tokens than this cannot show how a book tells a topic.
	leastNoveltyTokens = 50
)

// retell sets a book's counts for a topic beside the library's. Its novelty is the
// share of its tokens beyond what chance would give if it used the library's words.
func retell(counts, shared model.Vector, v *model.Vocabulary) (version model.Version, novelty float32) {
	total := counts.Sum()
	own := counts.Map(func(e model.Entry) float64 { return float64(e.Value) / total })
	for _, e := range v.Telling(own, versionWords) {
		version.Words = append(version.Words, v.Forms[e.Index])
	}
	var surplus model.Vector
	for _, e := range counts {
		if e.Value < leastDistinctiveUses {
			continue
		}
		expected := total * float64(shared.At(e.Index))
		if extra := float64(e.Value) - 1 - 2*expected - math.Sqrt(expected); extra > 0 {
			surplus = append(surplus, model.Entry{Index: e.Index, Value: float32(extra)})
		}
	}
	for _, e := range surplus.Ranked(distinctiveWords) {
		version.Distinctive = append(version.Distinctive, v.Forms[e.Index])
	}
	if total < leastNoveltyTokens {
		return version, model.NoNovelty
	}
	return version, float32(surplus.Sum() / total)
}
