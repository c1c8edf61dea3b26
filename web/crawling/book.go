package crawling

import (
	"context"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/web"
)

// keywordsGiven is how many of a book's topics are named.
const keywordsGiven = 6

// Book is a book in the terms of schema.org, to be written as JSON-LD.
type Book struct {
	Context string `json:"@context"`
	thing
	AlternateName string   `json:"alternateName,omitempty"`
	Authors       []thing  `json:"author,omitempty"`
	Published     string   `json:"datePublished,omitempty"`
	Publisher     *thing   `json:"publisher,omitempty"`
	Language      string   `json:"inLanguage,omitempty"`
	Description   string   `json:"description,omitempty"`
	ISBN          string   `json:"isbn,omitempty"`
	Pages         int      `json:"numberOfPages,omitempty"`
	About         []thing  `json:"about,omitempty"`
	Keywords      []string `json:"keywords,omitempty"`
}

type thing struct {
	Type string `json:"@type"`
	Name string `json:"name"`
	URL  string `json:"url,omitempty"`
}

// NewBook describes a book. Its headings are what it is about, and its topics are keywords.
func NewBook(ctx context.Context, b *collection.Book, r *model.Record) Book {
	book := Book{
		Context: "https://schema.org", thing: thing{"Book", b.Title, web.AbsoluteURL(ctx, web.BookPath(b))},
		AlternateName: r.ScriptTitle, Published: web.Year(b.Year), Language: b.Language, Description: r.Description,
		ISBN: r.Identifier(model.SchemeISBN),
	}
	if r.Publisher != "" {
		book.Publisher = &thing{Type: "Organization", Name: r.Publisher}
	}
	if b.Pagination != model.PagesInvented {
		book.Pages = b.Pages
	}
	for _, author := range b.People {
		book.Authors = append(book.Authors, thing{"Person", web.AuthorName(author.Name), web.AbsoluteURL(ctx, web.AuthorPath(author))})
	}
	for _, subject := range b.Subjects {
		book.About = append(book.About, thing{"DefinedTerm", subject.String(), web.AbsoluteURL(ctx, web.SubjectPath(subject))})
	}
	for _, h := range b.MainTopics(keywordsGiven) {
		book.Keywords = append(book.Keywords, h.Topic.Name)
	}
	return book
}
