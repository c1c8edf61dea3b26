package dcmlda

import (
	"math"
	"slices"

	"github.com/polyshelf/polyshelf/model"
)

// GeneralLanguage returns the distribution of the words that belong to no subject:
// the library's own, with each word discounted by the share of books that lack it.
func GeneralLanguage(v *model.Vocabulary) []float32 {
	widest := float64(slices.Max(append([]int32{1}, v.Books...)))
	general := make([]float32, len(v.Words))
	var total float64
	for w := range general {
		weight := float64(v.Counts[w]) * math.Pow(float64(v.Books[w])/widest, 2)
		general[w] = float32(weight)
		total += weight
	}
	for w := range general {
		general[w] /= float32(total)
	}
	return general
}
