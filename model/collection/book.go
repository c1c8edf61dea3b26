package collection

import (
	"cmp"
	"slices"
	"sync"

	"github.com/polyshelf/polyshelf/model"
)

// Book is a book with its place in the collection.
type Book struct {
	*model.Book
	// Index is its position in [Snapshot.Books].
	Index int
	// Subjects are its distinct headings, in the record's order.
	Subjects []*Subject
	// People are its authors, in the record's order.
	People []*Author
	// Placed reports whether the model has analysed its present text, and Late
	// whether that happened after training.
	Placed, Late bool
	// Holdings are its topics, hidden ones too, in descending order of share.
	Holdings []Holding
	// Work is the edition that stands for all editions of this work. It is the
	// book itself if there is no other.
	Work *Book
	// Editions are the books that share text with it.
	Editions []Edition

	// held has the index of each holding's topic, since that is quicker to search.
	held       []int32
	neighbours []model.Neighbour
	crowding   float64
	shelved    sync.Once
	shelves    []Shelf
}

func (s *Snapshot) addBooks(books []model.Book) {
	s.Books = make([]*Book, len(books))
	s.booksByID = make(map[model.BookID]*Book, len(books))
	s.booksByKey = make(map[string]*Book, len(books))
	all := make([]Book, len(books))
	for i := range books {
		b := &all[i]
		b.Book = &books[i]
		s.Books[i], s.booksByID[b.ID], s.booksByKey[b.Key] = b, b, b
	}
	slices.SortFunc(s.Books, func(a, b *Book) int { return cmp.Compare(a.Key, b.Key) })
	for i, b := range s.Books {
		b.Index = i
	}
}
