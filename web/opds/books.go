package opds

import (
	"context"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/web"
)

// shelvesLinked is how many of a book's topics its entry leads to.
const shelvesLinked = 4

// Books returns a feed of readable books, given with their records in the same order.
func (p Page) Books(ctx context.Context, books []*collection.Book, records []model.Record) *Feed {
	entries := make([]Entry, len(books))
	for i, b := range books {
		entries[i] = bookEntry(ctx, b, &records[i])
	}
	return p.feed(ctx, Acquisition, entries)
}

func bookEntry(ctx context.Context, b *collection.Book, r *model.Record) Entry {
	e := Entry{
		ID: web.AbsoluteURL(ctx, web.BookPath(b)), Title: web.Title(b.Title), Updated: moment(b.Updated),
		Language: b.Language, Issued: b.Year, Publisher: r.Publisher, Summary: r.Description,
		Links: []link{
			linkTo(ctx, "http://opds-spec.org/acquisition", "text/plain", web.TextPath(b)),
			linkTo(ctx, "alternate", "text/html", web.BookPath(b)),
		},
	}
	for _, name := range b.Authors {
		e.Authors = append(e.Authors, person{web.AuthorName(name)})
	}
	for _, subject := range b.Subjects {
		c := category{Term: subject.String(), Label: web.HeadingName(subject.Heading)}
		if subject.Thesaurus == model.LCSH {
			c.Scheme = "http://purl.org/dc/terms/LCSH"
		}
		e.Categories = append(e.Categories, c)
	}
	for _, h := range b.MainTopics(shelvesLinked) {
		shelf := linkTo(ctx, "related", Acquisition, topicPath(h.Topic))
		shelf.Title = h.Topic.Name
		e.Links = append(e.Links, shelf)
	}
	return e
}
