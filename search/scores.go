package search

// scores holds a number for each book, by [collection.Book.Index].
type scores []float64

func (s scores) best() float64 {
	var best float64
	for _, score := range s {
		best = max(best, score)
	}
	return best
}

// add adds other scores, scaled so that the best of them adds weight.
func (s scores) add(weight float64, other scores) {
	if best := other.best(); best > 0 {
		for i, score := range other {
			s[i] += weight * score / best
		}
	}
}
