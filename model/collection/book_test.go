package collection_test

import (
	"slices"
	"testing"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
)

// withLateBook adds a book on hives that is very like d.
func withLateBook(contents collection.Contents) collection.Contents {
	const late = e + 1
	contents.Books = append(contents.Books, model.Book{ID: late, Key: "late", Digest: "new"})
	contents.Placements = append(contents.Placements, model.Placement{
		Book: late, Digest: "new", Late: true,
		Topics: []model.BookTopic{part(hives, 0.8)}, Neighbours: []model.Neighbour{{Book: d, Similarity: 0.9}, {Book: b, Similarity: 0.1}},
	})
	return contents
}

// withOverlap records shared text in the first book's placement alone.
func withOverlap(book, other model.BookID, share, otherShare float32) collection.Contents {
	contents := fixture()
	contents.Placements[book-a].Overlaps = []model.Overlap{{Book: other, Share: share, OtherShare: otherShare}}
	return contents
}

// beside returns the sorted keys of all that is related to a book or on its shelves.
func beside(s *collection.Snapshot, key string) []string {
	all := related(s, s.Book(key))
	for _, shelf := range s.Shelves(s.Book(key)) {
		all = append(all, holders(shelf.Books)...)
	}
	return slices.Compact(slices.Sorted(slices.Values(all)))
}

func TestShelvesAreVisibleTopicsThatOtherBooksShare(t *testing.T) {
	s := collection.New(fixture())
	shelves := s.Shelves(s.Book("b"))
	expect(t, "shelves", each(shelves, func(s collection.Shelf) string { return s.Own.Topic.Name }), "Bees and drones")
	expect(t, "the whole shelf", holders(s.WholeShelf(s.Book("e").Holding(s.Topic(canals))).Books), "c", "a")
}

func TestALateBookIsKnownToItsNeighbours(t *testing.T) {
	s := collection.New(withLateBook(fixture()))
	expect(t, "its own related books", related(s, s.Book("late")), "d", "b")
	expect(t, "the nearest to its neighbour", related(s, s.Book("d"))[:1], "late")
	expect(t, "its neighbour's shelf", holders(s.Shelves(s.Book("d"))[0].Books), "late", "a")
}

func TestPlacementsOfChangedOrWithdrawnBooksAreIgnored(t *testing.T) {
	contents := withOverlap(a, e, 1, 1)
	contents.Books[c-a].Digest = "rescanned"
	contents.Books = contents.Books[:e-a]
	s := collection.New(contents)
	if s.Book("c").Placed || len(s.Book("a").Editions) > 0 {
		t.Error("a changed book is still placed, or a withdrawn one is still an edition")
	}
	expect(t, "books on canals", holders(s.Topic(canals).Holdings), "a")
}

func TestEditionsCountAsOneWork(t *testing.T) {
	s := collection.New(withOverlap(c, a, 0.9, 0.8))
	if s.Book("c").Work != s.Book("a") {
		t.Error("the edition with the first key does not stand for the work")
	}
	if mirrored := s.Book("a").Editions; len(mirrored) != 1 || mirrored[0].Share != 0.8 || mirrored[0].OtherShare != 0.9 {
		t.Errorf("the other book's editions are %+v", mirrored)
	}
	expect(t, "beside one", beside(s, "a"), "b", "d", "e")
	expect(t, "beside the other", beside(s, "c"), "b", "d", "e")
	expect(t, "a shelf that could have both", holders(s.Shelves(s.Book("e"))[0].Books), "c")
}

func TestAPartIsNotShelvedBesideItsCollection(t *testing.T) {
	s := collection.New(withOverlap(c, a, 1, 0.1))
	if s.Book("c").Work == s.Book("a").Work {
		t.Error("a part and its collection are one work")
	}
	expect(t, "beside the collection", beside(s, "a"), "b", "d", "e")
	expect(t, "beside the part", beside(s, "c"), "b", "d", "e")
}

func TestLibrariansOverruleEditions(t *testing.T) {
	contents := withOverlap(c, a, 1, 1)
	contents.Curation.Editions = map[model.BookPair]bool{model.PairOf(a, c): false, model.PairOf(e, d): true, model.PairOf(b, e): true}
	s := collection.New(contents)
	expect(t, "works", each(s.Books, func(b *collection.Book) string { return b.Work.Key }), "a", "b", "c", "b", "b")
}

func TestAVisitorLeavesNoTrace(t *testing.T) {
	s := collection.New(fixture())
	visitor := s.Visitor(new(model.Book), &model.Placement{
		Topics:     []model.BookTopic{part(hives, 1)},
		Neighbours: []model.Neighbour{{Book: d, Similarity: 1}, {Book: a, Similarity: 0.5}},
		Overlaps:   []model.Overlap{{Book: d, Share: 1, OtherShare: 0.2}},
	})
	expect(t, "related books, less its source", related(s, visitor), "a")
	expect(t, "its shelf", holders(s.Shelves(visitor)[0].Books), "a")
	expect(t, "books on hives", holders(s.Topic(hives).Holdings), "d", "a")
	if len(s.Book("d").Editions) > 0 {
		t.Error("its source leads back to it")
	}
}

func TestANearBookWithATopicInPassingStandsBehindOneThatIsAboutIt(t *testing.T) {
	contents := fixture()
	contents.Placements[e-a].Neighbours = []model.Neighbour{{Book: c, Similarity: 0.5}, {Book: a, Similarity: 0.47}}
	contents.Placements[c-a].Neighbours = contents.Placements[0].Neighbours
	contents.Placements[c-a].Topics[0] = model.BookTopic{Topic: canals, Share: 0.009, Tokens: 60, Best: model.Passage{Strength: 0.1}}
	contents.Placements[0].Topics[0] = part(canals, 0.11)
	s := collection.New(contents)
	expect(t, "the shelf", holders(s.WholeShelf(s.Book("e").Holding(s.Topic(canals))).Books), "a", "c")
}
