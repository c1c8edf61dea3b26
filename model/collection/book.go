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

	neighbours []model.Neighbour
	crowding   float64
	shelved    sync.Once
	shelves    []Shelf
}

func (s *Snapshot) addBooks(books []model.Book) {
	s.Books = make([]*Book, len(books))
	s.booksByID = make(map[model.BookID]*Book, len(books))
	s.booksByKey = make(map[string]*Book, len(books))
	for i := range books {
		b := &Book{Book: &books[i]}
		s.Books[i], s.booksByID[b.ID], s.booksByKey[b.Key] = b, b, b
	}
	slices.SortFunc(s.Books, func(a, b *Book) int { return cmp.Compare(a.Key, b.Key) })
	for i, b := range s.Books {
		b.Index = i
	}
}

func (s *Snapshot) place(placements []model.Placement) {
	for i := range placements {
		p := &placements[i]
		b := s.booksByID[p.Book]
		if b == nil || b.Digest != p.Digest {
			continue
		}
		b.Placed, b.Late, b.neighbours = true, p.Late, p.Neighbours
		s.hold(b, p.Topics)
		for _, overlap := range p.Overlaps {
			s.addEdition(b, overlap)
		}
	}
	for _, b := range s.Books {
		for i := range b.Holdings {
			h := &b.Holdings[i]
			h.Topic.Holdings = append(h.Topic.Holdings, h)
		}
		if b.Late {
			s.introduce(b)
		}
	}
	for _, t := range s.Topics {
		slices.SortStableFunc(t.Holdings, func(a, b *Holding) int { return cmp.Compare(b.Share, a.Share) })
		t.total()
	}
}

// hold gives a book its topics, adding up those that librarians have merged.
func (s *Snapshot) hold(b *Book, topics []model.BookTopic) {
	b.Holdings = make([]Holding, 0, len(topics))
	for _, part := range topics {
		t := s.topicsByID[part.Topic]
		if t == nil {
			continue
		}
		if len(t.Merged) > 0 {
			if h := b.Holding(t); h != nil {
				h.Share += part.Share
				h.Tokens += part.Tokens
				h.Pages = min(h.Pages+part.Pages, int32(b.Pages))
				continue
			}
		}
		b.Holdings = append(b.Holdings, Holding{BookTopic: part, Book: b, Topic: t})
	}
	slices.SortStableFunc(b.Holdings, func(a, b Holding) int { return cmp.Compare(b.Share, a.Share) })
}

// introduce makes a late book known to its neighbours, whose own lists were
// drawn up before it came.
func (s *Snapshot) introduce(late *Book) {
	for _, n := range late.neighbours {
		b := s.booksByID[n.Book]
		if b == nil || slices.ContainsFunc(b.neighbours, func(m model.Neighbour) bool { return m.Book == late.ID }) {
			continue
		}
		at, _ := slices.BinarySearchFunc(b.neighbours, n.Similarity, func(m model.Neighbour, similarity float32) int {
			return cmp.Compare(similarity, m.Similarity)
		})
		b.neighbours = slices.Insert(slices.Clip(b.neighbours), at, model.Neighbour{Book: late.ID, Similarity: n.Similarity})
	}
}
