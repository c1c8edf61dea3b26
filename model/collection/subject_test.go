package collection_test

import (
	"testing"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
)

func headed(key string, headings ...string) model.Book {
	book := model.Book{Key: key}
	for _, heading := range headings {
		book.Headings = append(book.Headings, model.ParseHeading(heading, model.LCSH))
	}
	return book
}

func ids(subjects []*collection.Subject) []string {
	return each(subjects, func(s *collection.Subject) string { return s.ID })
}

func TestSubjectsFormATreeWhateverTheirSpelling(t *testing.T) {
	s := collection.New(collection.Contents{Books: []model.Book{
		headed("c", "Québec -- History", "QUEBEC--history.", "Québec -- Maps"),
		headed("b", "Quebec", "", "***"),
		headed("a", "Québec -- History -- Sources"),
	}})
	expect(t, "subjects", ids(s.Subjects), "quebec", "quebec--history", "quebec--history--sources", "quebec--maps")
	expect(t, "a book's subjects", ids(s.Book("c").Subjects), "quebec--history", "quebec--maps")

	main := s.Subject("quebec--history--sources").Main()
	expect(t, "subdivisions", ids(main.Children), "quebec--history", "quebec--maps")
	expect(t, "books with the main term alone", keys(main.Books), "b")
	expect(t, "books under it", keys(main.Under), "a", "b", "c")
}

func TestLinkedSubjectsAreThoseThatBooksStillCarry(t *testing.T) {
	contents := fixture()
	contents.Books[0].Headings = headed("", "Canals -- Panama").Headings
	contents.Curation.Topics = edits{canals: {Headings: []string{"Locks", "Canals -- Panama"}}}
	s := collection.New(contents)
	expect(t, "linked", ids(s.Linked(s.Topic(canals))), "canals--panama")
}

func TestAuthorsAreOneWhateverTheirSpelling(t *testing.T) {
	s := collection.New(collection.Contents{Books: []model.Book{
		{Key: "b", Authors: []string{"ZOLA, EMILE.", "Zola, Emile", "?"}},
		{Key: "a", Authors: []string{"Zola, Émile", "Darwin, Charles"}},
	}})
	name := func(a *collection.Author) string { return a.Name }
	expect(t, "authors", each(s.Authors, name), "Darwin, Charles", "Zola, Émile")
	expect(t, "a book's authors", each(s.Book("a").People, name), "Zola, Émile", "Darwin, Charles")
	expect(t, "an author's books", keys(s.Author("zola-emile").Books), "a", "b")
}
