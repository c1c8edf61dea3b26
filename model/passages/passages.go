// Package passages finds the runs of pages that carry a topic.
package passages

import "github.com/polyshelf/polyshelf/model"

const (
	// A page adds to a passage if the topic has more than this share of it.
	threshold = 0.12
	// A passage survives a lull until it has lost as much as this many pages without
	// the topic would cost, and must gain as much as this many to count.
	longestLull = 1.6
	leastGain   = 0.6
)

// Find returns a topic's passages in page order, given its tokens on each page and
// the pages' sizes. A topic that is spread too thin for any gets its best page.
func Find(tokens, sizes []int32) []model.Passage {
	var total float64
	best := 0
	for p, size := range sizes {
		total += float64(size)
		if tokens[p] > tokens[best] {
			best = p
		}
	}
	if total == 0 || tokens[best] == 0 {
		return nil
	}
	emptyPage := threshold * total / float64(len(sizes))
	gain := func(p int) float64 { return float64(tokens[p]) - threshold*float64(sizes[p]) }

	var found []model.Passage
	for first := 0; first < len(sizes); first++ {
		if gain(first) <= 0 {
			continue
		}
		last, sum, peak := first, 0.0, 0.0
		for p := first; p < len(sizes) && sum >= 0 && peak-sum <= longestLull*emptyPage; p++ {
			if sum += gain(p); sum > peak {
				last, peak = p, sum
			}
		}
		if peak >= leastGain*emptyPage {
			found = append(found, passage(first, last, tokens, sizes))
		}
		first = last
	}
	if len(found) == 0 {
		found = append(found, passage(best, best, tokens, sizes))
	}
	return found
}

func passage(first, last int, tokens, sizes []int32) model.Passage {
	peak, own, all := first, int32(0), int32(0)
	for p := first; p <= last; p++ {
		own, all = own+tokens[p], all+sizes[p]
		if tokens[p] > tokens[peak] {
			peak = p
		}
	}
	return model.Passage{
		First: int32(first + 1), Last: int32(last + 1), Peak: int32(peak + 1),
		Strength: float32(own) / float32(all), Tokens: own,
	}
}
