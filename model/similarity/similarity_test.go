package similarity_test

import (
	"math"
	"slices"
	"testing"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/similarity"
)

const (
	canal = iota
	canals
	house
	lock
	moth
)

var vocabulary = &model.Vocabulary{
	Words: []string{"canal", "canals", "house", "lock", "moth"}, Books: []int32{5, 5, 90, 5, 5}, BookCount: 100,
}

// describe makes the profile of a book that has one topic, and uses each of some words once.
func describe(id model.BookID, title string, topic int32, words ...int32) model.Profile {
	var counts model.Accumulator
	for _, word := range words {
		counts.Add(word, 1)
	}
	profile := similarity.Describe(title, counts.Take(), model.Vector{{Index: topic, Value: 10}}, vocabulary)
	profile.Book = id
	return profile
}

func TestNearest(t *testing.T) {
	profiles := []model.Profile{
		describe(1, "Canals", 0, canal, lock, house),
		describe(2, "A common word in common", 1, house, moth),
		describe(3, "A rare word in common", 1, lock, moth),
		describe(4, "Nothing in common", 1, moth),
		describe(5, "The same text", 0, canal, lock, house),
		describe(6, "The Canal", 0, canal, lock, house),
	}
	grown := similarity.NewIndex(profiles[:2])
	grown.Add(profiles[2:])
	for name, index := range map[string]*similarity.Index{"at once": similarity.NewIndex(profiles), "in batches": grown} {
		near := index.Nearest(&profiles[0], 10)
		var books []model.BookID
		for _, e := range near {
			books = append(books, index.Profile(e.Index).Book)
		}
		if want := []model.BookID{6, 5, 3, 2}; !slices.Equal(books, want) {
			t.Fatalf("%s: the nearest are %v, want %v", name, books, want)
		}
		if math.Abs(float64(near[0].Value)-1) > 1e-6 {
			t.Errorf("%s: a twin's similarity is %v", name, near[0].Value)
		}
	}
}

func TestABookWithoutKnownWordsResemblesNothing(t *testing.T) {
	empty := similarity.Describe("Untitled", nil, nil, vocabulary)
	if near := similarity.NewIndex([]model.Profile{describe(1, "Canals", 0, canals)}).Nearest(&empty, 10); len(near) > 0 {
		t.Errorf("got %v", near)
	}
}
