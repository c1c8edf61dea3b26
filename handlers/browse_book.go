package handlers

import (
	"net/http"

	"github.com/go-chi/chi/v5"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/web"
	"github.com/polyshelf/polyshelf/web/browse"
	"github.com/polyshelf/polyshelf/web/citation"
)

var errUnreadable = model.Errorf(model.ErrNotFound, "The library does not hold a text of this book that can be read. Its own page says what there is.")

func (b *browsing) showBook(w http.ResponseWriter, r *request) error {
	book, err := r.book()
	if err != nil {
		return err
	}
	view := browse.Book{Book: book, Shelves: r.snapshot.Shelves(book), Related: r.snapshot.Related(book, collection.ShelfSize)}
	if view.Citation, err = b.cite(r, book); err != nil {
		return err
	}
	if view.Reading, err = b.readings.one(r, book); err != nil {
		return err
	}
	return render(w, r, view.Page())
}

func (b *browsing) cite(r *request, book *collection.Book) (citation.Citation, error) {
	record, err := b.lib.Store.Record(r.Context(), book.ID)
	record.Title, record.Authors = book.Title, book.Authors
	return citation.Citation{Key: book.Key, Record: &record, URL: web.AbsoluteURL(r.Context(), web.BookPath(book))}, err
}

func (b *browsing) downloadCitation(w http.ResponseWriter, r *request) error {
	book, err := r.book()
	if err != nil {
		return err
	}
	cited, err := b.cite(r, book)
	if err != nil {
		return err
	}
	if chi.URLParam(r.Request, "format") == "ris" {
		return download(w, book.Key+".ris", "application/x-research-info-systems; charset=utf-8", cited.RIS())
	}
	return download(w, book.Key+".bib", "application/x-bibtex; charset=utf-8", cited.BibTeX())
}

// downloadText sends a book's pages with form feeds between them, which import
// reads back as the same pages.
func (b *browsing) downloadText(w http.ResponseWriter, r *request) error {
	book, err := r.readableBook()
	if err != nil {
		return err
	}
	pages, err := b.lib.Store.Pages(r.Context(), book.ID, 1, book.Pages)
	if err != nil {
		return err
	}
	var file []byte
	for i, page := range pages {
		if i > 0 {
			file = append(file, '\f')
		}
		file = append(append(file, page.Text...), '\n')
	}
	return download(w, book.Key+".txt", "text/plain; charset=utf-8", file)
}

func (r *request) readableBook() (*collection.Book, error) {
	book, err := r.book()
	if err == nil && !web.Readable(book) {
		return nil, errUnreadable
	}
	return book, err
}
