package staff

import (
	"strconv"
	"strings"

	"github.com/polyshelf/polyshelf/model/affinity"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/curation"
	"github.com/polyshelf/polyshelf/web"
	"github.com/polyshelf/polyshelf/web/sheet"
)

// The cells that many tables have.

func topicCell(t *collection.Topic) sheet.Cell {
	c := sheet.Cell{Text: t.Name, Path: TopicPath(t), Note: web.Words(t.Words, 8)}
	if t.Hidden {
		c.Note = "Hidden · " + c.Note
	}
	return c
}

func bookCell(b *collection.Book) sheet.Cell {
	var byline []string
	if len(b.Authors) > 0 {
		byline = append(byline, web.AuthorName(b.Authors[0]))
	}
	if b.Year != 0 {
		byline = append(byline, strconv.Itoa(b.Year))
	}
	return sheet.Cell{Text: web.Title(b.Title), Path: web.BookPath(b), Note: strings.Join(byline, " · ")}
}

func headingCell(s *collection.Subject, scope affinity.Scope) sheet.Cell {
	link := sheet.Cell{Text: web.HeadingName(s.Heading), Path: headingPath(s, scope)}
	return sheet.Cell{Text: s.String(), Body: link.Draw()}
}

// listCell shows some cells one under another.
func listCell(cells []sheet.Cell) sheet.Cell {
	return sheet.Cell{Text: strings.Join(web.Each(cells, func(c sheet.Cell) string { return c.Text }), " | "), Body: cellList(cells)}
}

func headingsCell(b *collection.Book) sheet.Cell {
	return listCell(web.Each(b.Subjects, func(s *collection.Subject) sheet.Cell { return headingCell(s, affinity.Exact) }))
}

func topicsCell(topics []*collection.Topic) sheet.Cell {
	return listCell(web.Each(topics, func(t *collection.Topic) sheet.Cell { return sheet.Text(t.Name).To(TopicPath(t)) }))
}

// mainTopicsCell lists a book's three largest visible topics.
func mainTopicsCell(b *collection.Book) sheet.Cell { return topicsCell(web.MainTopics(b, 3)) }

// passageCell opens a book where a topic is strongest.
func passageCell(h *collection.Holding) sheet.Cell {
	if h == nil || h.Best.Peak == 0 {
		return sheet.Cell{}
	}
	return sheet.Text(web.PassageRange(h)).To(web.PassagePath(h))
}

func whenCell(e *curation.Edit) sheet.Cell { return sheet.Moment(e.When) }
