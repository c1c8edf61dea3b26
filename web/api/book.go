package api

import (
	"context"
	"time"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/telling"
	"github.com/polyshelf/polyshelf/web"
)

// Book is a book as lists show it.
type Book struct {
	Key      string   `json:"key"`
	Title    string   `json:"title"`
	Authors  []string `json:"authors"`
	Year     int      `json:"year,omitempty"`
	Language string   `json:"language,omitempty"`
	Pages    int      `json:"pages"`
	Readable bool     `json:"readable"`
	URL      string   `json:"url"`
}

// NewBook describes a book in brief.
func NewBook(ctx context.Context, b *collection.Book) Book {
	return Book{b.Key, b.Title, listed(b.Authors), b.Year, b.Language, b.Pages, web.Readable(b), web.AbsoluteURL(ctx, web.BookPath(b))}
}

// FullBook is a book with its record and its topics.
type FullBook struct {
	Book
	ScriptTitle string       `json:"script_title,omitempty"`
	Publisher   string       `json:"publisher,omitempty"`
	Place       string       `json:"place,omitempty"`
	Description string       `json:"description,omitempty"`
	Identifiers []identifier `json:"identifiers"`
	Subjects    []Subject    `json:"subjects"`
	Topics      []bookTopic  `json:"topics"`
	Editions    []edition    `json:"editions"`
	TextURL     string       `json:"text_url,omitempty"`
	Updated     time.Time    `json:"updated"`
}

type identifier struct {
	Scheme model.Scheme `json:"scheme"`
	Value  string       `json:"value"`
}

// bookTopic is a topic as one book tells it.
type bookTopic struct {
	Topic Topic `json:"topic"`
	part
	Words       []string  `json:"words"`
	Distinctive []string  `json:"distinctive"`
	Passages    []passage `json:"passages"`
}

type edition struct {
	Book     Book    `json:"book"`
	Share    float32 `json:"share"`
	SameWork bool    `json:"same_work"`
}

func newEdition(ctx context.Context, e collection.Edition) edition {
	return edition{NewBook(ctx, e.Book), e.Share, e.SameWork()}
}

// NewFullBook describes a book in full.
func NewFullBook(ctx context.Context, b *collection.Book, r *model.Record, reading telling.Reading) FullBook {
	full := FullBook{
		Book: NewBook(ctx, b), ScriptTitle: r.ScriptTitle, Publisher: r.Publisher, Place: r.Place, Description: r.Description,
		Identifiers: each(ctx, r.Identifiers, func(_ context.Context, id model.Identifier) identifier { return identifier(id) }),
		Subjects:    each(ctx, b.Subjects, NewSubject),
		Topics:      []bookTopic{},
		Editions:    each(ctx, b.Editions, newEdition),
		Updated:     b.Updated.UTC(),
	}
	if full.Readable {
		full.TextURL = web.AbsoluteURL(ctx, web.TextPath(b))
	}
	for _, h := range b.MainTopics(len(b.Holdings)) {
		v := reading.Version(h.Topic)
		passages := web.Each(v.Passages, func(p model.Passage) passage { return newPassage(b, p) })
		full.Topics = append(full.Topics, bookTopic{
			NewTopic(ctx, h.Topic), newPart(h), listed(v.Words), listed(v.Distinctive), listed(passages),
		})
	}
	return full
}

// part is how much of a book a topic has.
type part struct {
	Share float32  `json:"share"`
	Pages int32    `json:"pages"`
	Best  *passage `json:"best,omitempty"`
}

type passage struct {
	First      int32  `json:"first"`
	Last       int32  `json:"last"`
	Peak       int32  `json:"peak"`
	FirstLabel string `json:"first_label,omitempty"`
	LastLabel  string `json:"last_label,omitempty"`
}

func newPassage(b *collection.Book, p model.Passage) passage {
	from, to := b.Numbering.Span(int(p.First), int(p.Last))
	return passage{p.First, p.Last, p.Peak, from, to}
}

func newPart(h *collection.Holding) part {
	p := part{Share: h.Share, Pages: h.Pages}
	if h.Best.Peak > 0 {
		p.Best = new(newPassage(h.Book, h.Best))
	}
	return p
}

// Holding is a book on a topic's shelf.
type Holding struct {
	Book Book `json:"book"`
	part
}

// NewHolding describes a book by its part in a topic.
func NewHolding(ctx context.Context, h *collection.Holding) Holding {
	return Holding{NewBook(ctx, h.Book), newPart(h)}
}

// Shelf is one of a book's topics, with other books on it.
type Shelf struct {
	Topic Topic `json:"topic"`
	part
	Books []Holding `json:"books"`
}

// NewShelf describes a shelf.
func NewShelf(ctx context.Context, s collection.Shelf) Shelf {
	return Shelf{NewTopic(ctx, s.Own.Topic), newPart(s.Own), each(ctx, s.Books, NewHolding)}
}

// Neighbour is a book that resembles another book, or a text.
type Neighbour struct {
	Book       Book    `json:"book"`
	Similarity float32 `json:"similarity"`
}

// NewNeighbour describes a neighbour.
func NewNeighbour(ctx context.Context, n collection.Neighbour) Neighbour {
	return Neighbour{NewBook(ctx, n.Book), n.Similarity}
}

// Page is a page of a book.
type Page struct {
	Number  int          `json:"number"`
	Label   string       `json:"label,omitempty"`
	Text    string       `json:"text"`
	Topics  []topicShare `json:"topics"`
	URL     string       `json:"url"`
	ScanURL string       `json:"scan_url,omitempty"`
}

type topicShare struct {
	Topic Topic   `json:"topic"`
	Share float32 `json:"share"`
}

// NewPage describes a page, which counts from 1.
func NewPage(ctx context.Context, b *collection.Book, number int, p model.Page, reading telling.Reading) Page {
	topics := each(ctx, reading.Topics(number), func(ctx context.Context, t *collection.Topic) topicShare {
		return topicShare{NewTopic(ctx, t), reading.Share(number, t)}
	})
	return Page{number, p.Label, p.Text, topics, web.AbsoluteURL(ctx, web.PagePath(b, number)), p.ScanURL}
}
