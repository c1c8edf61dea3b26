package handlers

import (
	"net/http"

	"github.com/go-chi/chi/v5"
	lru "github.com/hashicorp/golang-lru/v2"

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

// recordsKept bounds the records that are kept for each snapshot.
const recordsKept = 4096

type recordCache = *lru.Cache[model.BookID, *model.Record]

func newRecordCache(*collection.Snapshot) recordCache {
	return newCache[model.BookID, *model.Record](recordsKept)
}

func (b *browsing) cite(r *request, book *collection.Book) (citation.Citation, error) {
	records := b.records(r.snapshot)
	record, ok := records.Get(book.ID)
	if !ok {
		stored, err := b.lib.Store.Record(r.Context(), book.ID)
		if err != nil {
			return citation.Citation{}, err
		}
		stored.Original = model.Original{} // It is large, and no page shows it.
		record = &stored
		records.Add(book.ID, record)
	}
	return citation.Citation{Key: book.Key, Record: record, URL: web.AbsoluteURL(r.Context(), web.BookPath(book))}, nil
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
