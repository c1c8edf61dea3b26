package quality

import (
	"cmp"
	"math"
	"slices"

	"github.com/polyshelf/polyshelf/model"
)

const (
	// CandidateWords is how many of a topic's most telling words are measured.
	CandidateWords = 30
	// ShownWords is how many of those it shows.
	ShownWords = 20
	// LeadingWords is how many words a reader takes in at a glance. A topic is judged by these.
	LeadingWords = 10

	// One unit of association is worth this many nats of weight.
	associationWeight = 4
)

// Order returns the positions of a topic's candidate words in the order shown: by
// their weights, moved up or down by how often they share a page with the leading
// words. A word that only one book brought in gives way to one that belongs.
func Order(weights []model.Entry, a Association) []int {
	order := make([]int, len(weights))
	for i := range order {
		order[i] = i
	}
	scores := make([]float64, len(weights))
	for range 2 {
		leading := order[:min(len(order), LeadingWords)]
		for i := range scores {
			var sum, others float64
			for _, j := range leading {
				if j != i {
					sum, others = sum+a[i][j], others+1
				}
			}
			scores[i] = math.Log(max(float64(weights[i].Value), 1e-9)) + associationWeight*sum/max(1, others)
		}
		slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(scores[j], scores[i]) })
	}
	return order
}
