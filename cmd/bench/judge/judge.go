// Package judge scores what Polyshelf learns and finds against people's labels:
// a catalogue's subject headings, relevance judgements and topic labels. It sees
// only exports, and shares no ranking code with what it judges.
package judge

import (
	"cmp"
	"slices"
)

// Item is a text with the labels that people gave it.
type Item struct {
	Key, Creator string
	Labels       []string
	Text         string
	// Taught marks an item whose labels the library may learn from.
	Taught bool
}

// Export is what `polyshelf export model` writes.
type Export struct {
	Topics []Topic
	// Books are in the order of the items that they are judged against.
	Books []Book
}

// Topic is a line of topics.jsonl.
type Topic struct {
	ID, Name string
	Words    []string
	Hidden   bool
}

// Book is a line of books.jsonl.
type Book struct {
	Key         string
	Topics      []Share
	Related     []string
	Shelves     []Shelf
	Suggestions []string
}

// Share is a topic's part of a book.
type Share struct {
	ID    string
	Share float64
}

// Shelf lists the books that are shown beside a book for one of its topics.
type Shelf struct {
	Topic string
	Books []string
}

// Figure is one measure. Baseline is what TF-IDF scores on it, or zero.
type Figure struct {
	Name            string
	Value, Baseline float64
}

// mean is a running average. It is zero while empty.
type mean struct{ sum, count float64 }

func (m *mean) add(x float64) { m.sum, m.count = m.sum+x, m.count+1 }

func (m *mean) addTruth(yes bool) {
	if m.count++; yes {
		m.sum++
	}
}

func (m *mean) value() float64 { return m.sum / max(m.count, 1) }

func first[T any](list []T, n int) []T { return list[:min(n, len(list))] }

func filter[T any](list []T, keep func(T) bool) []T {
	var kept []T
	for _, item := range list {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// ranking returns the positions of scores from the highest down, ties in order.
func ranking(scores []float64) []int {
	order := make([]int, len(scores))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	return order
}

// averagePrecision scores a ranking against so many relevant items in all.
func averagePrecision[T any](ranked []T, relevant func(T) bool, total int) float64 {
	var found, sum float64
	for i, item := range ranked {
		if relevant(item) {
			found++
			sum += found / float64(i+1)
		}
	}
	return sum / float64(max(total, 1))
}

// f1 is the harmonic mean of precision and recall, from the sizes of two sets and
// of their intersection.
func f1(both, a, b int) float64 { return 2 * float64(both) / float64(a+b) }

// distinct drops repeats and keeps the order.
func distinct[T comparable](list []T) []T {
	seen := make(map[T]bool, len(list))
	return filter(list, func(item T) bool {
		repeat := seen[item]
		seen[item] = true
		return !repeat
	})
}

// carriers lists the items that have each label.
func carriers(items []Item) map[string][]int {
	byLabel := make(map[string][]int)
	for i, item := range items {
		for _, label := range distinct(item.Labels) {
			byLabel[label] = append(byLabel[label], i)
		}
	}
	return byLabel
}
