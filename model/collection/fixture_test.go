package collection_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
)

// The fixture's topics.
const (
	bees model.TopicID = iota + 1
	hives
	canals
	debris
)

// The fixture's books, whose keys are "a" to "e".
const (
	a model.BookID = iota + 1
	b
	c
	d
	e
)

// fixture is a trained library in which every book is a neighbour of every other, the
// nearer for being near in the alphabet.
func fixture() collection.Contents {
	contents := collection.Contents{
		Model: &model.Model{
			Topics: []model.Topic{
				{ID: bees, Name: "Bees and drones", Candidates: []string{"Drones", "Hives", "Bees"}, Words: words("bees", "drones", "honey"), Related: []model.TopicID{hives, debris, canals}},
				{ID: hives, Name: "Hives", Words: words("hives", "combs")},
				{ID: canals, Name: "Canals", Words: words("canals", "coolies", "locks", "barges", "tolls"), Related: []model.TopicID{hives, bees}},
				{ID: debris, Name: "Tbe", Words: words("tbe"), Flaw: model.FlawDebris},
			},
			Groups: []model.Group{
				{Name: "Drones and honey", Topics: []model.TopicID{bees, hives}},
				{Name: "Canals", Topics: []model.TopicID{canals}},
			},
		},
	}
	for id, topics := range [][]model.BookTopic{
		a: {part(canals, 0.4), part(bees, 0.3), part(hives, 0.2), part(debris, 0.1)},
		b: {part(bees, 0.9), part(debris, 0.1)},
		c: {part(canals, 0.6), part(bees, 0.4)},
		d: {part(hives, 1)},
		e: {part(canals, 1)},
	}[a:] {
		book := model.Book{ID: a + model.BookID(id), Key: string(rune('a' + id)), Pages: 10, Digest: fmt.Sprint("text ", id)}
		contents.Books = append(contents.Books, book)
		contents.Placements = append(contents.Placements, model.Placement{Book: book.ID, Digest: book.Digest, Topics: topics, Neighbours: neighboursOf(book.ID)})
	}
	return contents
}

func words(list ...string) []model.WordWeight {
	weights := make([]model.WordWeight, len(list))
	for i, word := range list {
		weights[i].Word = word
	}
	return weights
}

func part(topic model.TopicID, share float32) model.BookTopic {
	return model.BookTopic{Topic: topic, Share: share, Tokens: int32(1000 * share), Pages: 6}
}

func neighboursOf(book model.BookID) []model.Neighbour {
	var near []model.Neighbour
	for distance := a; distance < e; distance++ {
		for _, other := range []model.BookID{book - distance, book + distance} {
			if other >= a && other <= e {
				near = append(near, model.Neighbour{Book: other, Similarity: 0.5 / float32(distance)})
			}
		}
	}
	return near
}

func curated(curation model.Curation) *collection.Snapshot {
	contents := fixture()
	contents.Curation = curation
	return collection.New(contents)
}

func each[T any](items []T, describe func(T) string) []string {
	described := make([]string, len(items))
	for i, item := range items {
		described[i] = describe(item)
	}
	return described
}

func names(topics []*collection.Topic) []string {
	return each(topics, func(t *collection.Topic) string { return t.Name })
}

func keys(books []*collection.Book) []string {
	return each(books, func(b *collection.Book) string { return b.Key })
}

func holders(holdings []*collection.Holding) []string {
	return each(holdings, func(h *collection.Holding) string { return h.Book.Key })
}

func related(s *collection.Snapshot, book *collection.Book) []string {
	return each(s.Related(book, len(s.Books)), func(n collection.Neighbour) string { return n.Book.Key })
}

func expect(t *testing.T, what string, got []string, want ...string) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}
