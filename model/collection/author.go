package collection

import (
	"cmp"
	"maps"
	"slices"

	"github.com/polyshelf/polyshelf/model/text"
)

// Author is a person or body that the catalogue credits with some book.
type Author struct {
	// ID is the name's slug.
	ID    string
	Name  string
	Books []*Book // In order of key.
}

func (s *Snapshot) addAuthors() {
	s.authorsByID = make(map[string]*Author)
	for _, b := range s.Books {
		for _, name := range b.Authors {
			id := text.Slug(name)
			if id == "" {
				continue
			}
			author := s.authorsByID[id]
			if author == nil {
				author = &Author{ID: id, Name: name}
				s.authorsByID[id] = author
			}
			if !slices.Contains(b.People, author) {
				b.People = append(b.People, author)
				author.Books = append(author.Books, b)
			}
		}
	}
	s.Authors = slices.SortedFunc(maps.Values(s.authorsByID), func(a, b *Author) int { return cmp.Compare(a.ID, b.ID) })
}
