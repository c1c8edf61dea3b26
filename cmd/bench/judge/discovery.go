package judge

import (
	"cmp"
	"maps"
	"slices"
)

const (
	// Only an item's strongest topics count, and only the largest of those, so that
	// neither many topics nor tiny ones can win by number.
	topicsPerItem = 5
	mostTopics    = 3000
	// A label is scored if this many items have it.
	fewestLabelled = 10
)

// Discovery matches each common label with the topic of the blind export that has
// the best F1 for it. It also checks the taught export's first suggestion for every
// item that was not taught.
func Discovery(items []Item, blind, taught Export) []Figure {
	strongest, sizes := strongestTopics(blind.Books)
	byLabel := carriers(items)
	var score, recall, precision, right mean
	for _, label := range slices.Sorted(maps.Keys(byLabel)) {
		members := byLabel[label]
		if len(members) < fewestLabelled {
			continue
		}
		both, size := bestMatch(members, strongest, sizes)
		score.add(f1(both, len(members), size))
		recall.add(float64(both) / float64(len(members)))
		precision.add(float64(both) / float64(size))
	}
	for i, item := range items {
		if suggested := taught.Books[i].Suggestions; !item.Taught {
			right.addTruth(len(suggested) > 0 && slices.Contains(item.Labels, suggested[0]))
		}
	}
	return []Figure{
		{Name: "Best topic for a label: F1", Value: score.value()},
		{Name: "Its recall", Value: recall.value()},
		{Name: "Its precision", Value: precision.value()},
		{Name: "First suggestion right", Value: right.value()},
	}
}

// strongestTopics returns the topics that count for each book, and their sizes in books.
func strongestTopics(books []Book) (strongest [][]string, sizes map[string]int) {
	strongest, sizes = make([][]string, len(books)), make(map[string]int)
	for i, book := range books {
		shares := slices.SortedStableFunc(slices.Values(book.Topics), func(a, b Share) int { return cmp.Compare(b.Share, a.Share) })
		for _, share := range first(shares, topicsPerItem) {
			strongest[i] = append(strongest[i], share.ID)
			sizes[share.ID]++
		}
	}
	bySize := slices.SortedFunc(maps.Keys(sizes), func(a, b string) int { return cmp.Or(sizes[b]-sizes[a], cmp.Compare(a, b)) })
	for _, small := range bySize[min(mostTopics, len(bySize)):] {
		delete(sizes, small)
	}
	return strongest, sizes
}

// bestMatch returns how many of the members their best topic has, and its size.
func bestMatch(members []int, strongest [][]string, sizes map[string]int) (both, size int) {
	counts := make(map[string]int)
	size = 1
	for _, member := range members {
		for _, topic := range strongest[member] {
			counts[topic]++
			if sizes[topic] > 0 && f1(counts[topic], len(members), sizes[topic]) > f1(both, len(members), size) {
				both, size = counts[topic], sizes[topic]
			}
		}
	}
	return both, size
}
