package handlers

import (
	"net/http"
	"strings"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/query"
	"github.com/polyshelf/polyshelf/web"
	"github.com/polyshelf/polyshelf/web/browse"
	"github.com/polyshelf/polyshelf/web/typeset"
)

func (s *server) readPage(w http.ResponseWriter, r *request, book *collection.Book) (err error) {
	view := browse.Reader{
		Book: book, Topic: r.visibleTopic(r.query("topic")), Query: r.query("q"),
		AsPrinted: r.query("lines") == "printed", Missing: r.query("go"),
	}
	if target := jump(r, book); target > 0 {
		return redirect(w, r, view.Path(target))
	}
	if view.Number, view.Page, err = s.page(r, book); err != nil {
		return err
	}
	if view.Reading, err = s.readings.one(r, book); err != nil {
		return err
	}
	if view.Citation, err = s.cite(r, book); err != nil {
		return err
	}
	view.Citation.Page = web.PageNumber(book, view.Number)
	view.Citation.URL = web.AbsoluteURL(r.Context(), web.PagePath(book, view.Number))
	if err := s.highlight(r, &view); err != nil {
		return err
	}
	return render(w, r, browse.ReaderPage(view))
}

// page reads the page that the route's {n} names.
func (s *server) page(r *request, book *collection.Book) (int, model.Page, error) {
	number := wholeNumber(r.PathValue("n"))
	pages, err := s.lib.Store.Pages(r.Context(), book.ID, number, number)
	if err != nil {
		return 0, model.Page{}, err
	}
	if len(pages) == 0 {
		return 0, model.Page{}, model.Errorf(model.ErrNotFound, "This book has no such page. Its pages run from 1 to %d.", book.Pages)
	}
	return number, pages[0], nil
}

// jump finds the page that the reader typed, or 0. A printed number comes before
// a position in the book, unless the reader asks for the position.
func jump(r *request, book *collection.Book) int {
	if printed := book.Numbering.Find(r.query("go")); printed > 0 && r.query("by") != "position" {
		return printed
	}
	if position := wholeNumber(strings.Trim(r.query("go"), "[]")); position <= book.Pages {
		return position
	}
	return 0
}

// highlight marks the words of the chosen topic, or else those of the query.
func (s *server) highlight(r *request, view *browse.Reader) error {
	if view.Topic == nil {
		view.Marks = query.Parse(view.Query).Spans(view.Page.Body(), view.Book.Language)
		return nil
	}
	assignments, err := s.lib.Store.Assignments(r.Context(), r.snapshot.Model.ID, view.Book.ID)
	if err != nil {
		return err
	}
	view.Marks = typeset.MarkWords(view.Page.Body(), func(position int, _ string) bool {
		return view.Topic.Includes(assignments.At(view.Number-1, position))
	})
	return nil
}
