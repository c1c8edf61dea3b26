package judge

import (
	"maps"
	"math"
	"slices"
)

const (
	relatedDepth             = 10
	shelvesRead, booksAShelf = 6, 5
	// A book is well shelved if it has this many shelves of this many books.
	fewestShelves, fewestOnShelf = 4, 3
	// A topic is shared if it is this much of a book for this many creators.
	leastShare, fewestCreators = 0.01, 3
)

// library is a catalogue beside a model that never saw its headings. Books are
// known by their positions.
type library struct {
	items     []Item
	positions map[string]int
	carriers  map[string][]int
	// headings holds each book's headings that a second creator has too.
	headings [][]string
	// shares holds each visible topic's share of every book.
	shares map[string][]float64
	topics []Topic // The visible ones.
}

// Library scores the topics, shelves and names of a blind export, which was trained
// without headings, and the suggestions of one that was given the taught items'.
// A book by the same creator never counts as a find.
func Library(items []Item, blind, taught Export) []Figure {
	l := newLibrary(items, blind)
	words := newConcordance(items)
	cosines := words.cosines()
	n := len(items)
	nearest, related, shelved := make([][]int, n), make([][]int, n), make([][]int, n)
	var wellShelved, coherence mean
	for b, book := range blind.Books {
		nearest[b] = first(l.others(b, ranking(cosines[b])), shelvesRead*booksAShelf)
		related[b] = l.others(b, l.find(book.Related))
		shelves := l.shelves(b, book)
		shelved[b] = slices.Concat(shelves...)
		wellShelved.addTruth(len(filter(shelves, func(shelf []int) bool { return len(shelf) >= fewestOnShelf })) >= fewestShelves)
	}
	shared := filter(l.topics, l.isShared)
	for _, topic := range shared {
		coherence.add(words.coherence(topic.Words))
	}
	return []Figure{
		{"Related books: nDCG@10", l.gain(related), l.gain(nearest)},
		{"Headings met on a book's shelves", l.facetRecall(shelved), l.facetRecall(nearest)},
		{"Best topic for a heading: average precision", l.headingPrecision(), 0},
		{"Topics of three authors or more", float64(len(shared)), 0},
		{"Their coherence: NPMI", coherence.value(), 0},
		{"Books with four shelves", wellShelved.value(), 0},
		{"Headings that share a word with their topic's name", l.namesMatching(), 0},
		{
			"Suggested headings: F1@5",
			l.suggestionF1(func(b int) []string { return taught.Books[b].Suggestions }),
			l.suggestionF1(func(b int) []string { return l.neighboursVote(cosines[b]) }),
		},
	}
}

func newLibrary(items []Item, blind Export) *library {
	l := &library{
		items: items, positions: make(map[string]int), carriers: carriers(items), headings: make([][]string, len(items)),
		shares: make(map[string][]float64), topics: filter(blind.Topics, func(t Topic) bool { return !t.Hidden }),
	}
	for _, heading := range l.carriedBy(2) {
		for _, b := range l.carriers[heading] {
			l.headings[b] = append(l.headings[b], heading)
		}
	}
	for _, topic := range l.topics {
		l.shares[topic.ID] = make([]float64, len(items))
	}
	for b, book := range blind.Books {
		l.positions[book.Key] = b
		var total float64
		for _, topic := range book.Topics {
			total += topic.Share
		}
		for _, topic := range book.Topics {
			if shares := l.shares[topic.ID]; shares != nil {
				shares[b] = topic.Share / total
			}
		}
	}
	return l
}

// carriedBy lists the headings that at least so many creators have.
func (l *library) carriedBy(creators int) []string {
	return filter(slices.Sorted(maps.Keys(l.carriers)), func(heading string) bool { return l.creators(l.carriers[heading]) >= creators })
}

func (l *library) creators(books []int) int {
	creators := make(map[string]bool)
	for _, b := range books {
		creators[l.items[b].Creator] = true
	}
	return len(creators)
}

func (l *library) find(keys []string) []int {
	var books []int
	for _, key := range keys {
		if b, known := l.positions[key]; known {
			books = append(books, b)
		}
	}
	return books
}

// others drops repeats, and the books of a book's own creator.
func (l *library) others(book int, books []int) []int {
	return filter(distinct(books), func(b int) bool { return l.items[b].Creator != l.items[book].Creator })
}

// shelves returns what a reader sees first on a book's page. A book counts only if
// both it and the shelf's owner have the shelf's topic.
func (l *library) shelves(owner int, book Book) [][]int {
	var shelves [][]int
	for _, shelf := range first(book.Shelves, shelvesRead) {
		shares := l.shares[shelf.Topic]
		holders := filter(l.find(shelf.Books), func(b int) bool { return shares != nil && shares[owner] > 0 && shares[b] > 0 })
		shelves = append(shelves, first(l.others(owner, holders), booksAShelf))
	}
	return shelves
}

func (l *library) isShared(topic Topic) bool {
	shares := l.shares[topic.ID]
	return l.creators(filter(ranking(shares), func(b int) bool { return shares[b] >= leastShare })) >= fewestCreators
}

// gain is the normalised discounted cumulative gain of each book's list, in which a
// book is relevant if it shares a heading.
func (l *library) gain(lists [][]int) float64 {
	var gain mean
	for book, list := range lists {
		var relevant []int
		for _, heading := range l.headings[book] {
			relevant = append(relevant, l.carriers[heading]...)
		}
		relevant = l.others(book, relevant)
		discounted := func(books []int) (sum float64) {
			for rank, b := range first(books, relatedDepth) {
				if slices.Contains(relevant, b) {
					sum += 1 / math.Log2(float64(rank+2))
				}
			}
			return sum
		}
		if len(relevant) > 0 {
			gain.add(discounted(list) / discounted(relevant))
		}
	}
	return gain.value()
}

// facetRecall is the share of a book's headings that some book in its list has, over
// the books with several headings.
func (l *library) facetRecall(lists [][]int) float64 {
	var recall mean
	for book, list := range lists {
		var met mean
		for _, heading := range l.headings[book] {
			met.addTruth(slices.ContainsFunc(list, l.carries(heading)))
		}
		if met.count > 1 {
			recall.add(met.value())
		}
	}
	return recall.value()
}

func (l *library) carries(heading string) func(book int) bool {
	return func(book int) bool { return slices.Contains(l.carriers[heading], book) }
}
