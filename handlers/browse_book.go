package handlers

import (
	"net/http"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/web"
	"github.com/polyshelf/polyshelf/web/browse"
	"github.com/polyshelf/polyshelf/web/citation"
)

func (s *server) showBook(w http.ResponseWriter, r *request, book *collection.Book) (err error) {
	view := browse.Book{Book: book, Shelves: r.snapshot.Shelves(book), Related: r.snapshot.Related(book, collection.ShelfSize)}
	if view.Citation, err = s.cite(r, book); err != nil {
		return err
	}
	if view.Reading, err = s.readings.one(r, book); err != nil {
		return err
	}
	return render(w, r, view.Page())
}

// record returns a book's record, without the original from which it was read.
func (s *server) record(r *request, book *collection.Book) (*model.Record, error) {
	records := s.records(r.snapshot)
	if record, ok := records.Get(book.ID); ok {
		return record, nil
	}
	record, err := s.lib.Store.Record(r.Context(), book.ID)
	if err != nil {
		return nil, err
	}
	record.Original = model.Original{} // It is large, and nothing here shows it.
	records.Add(book.ID, &record)
	return &record, nil
}

func (s *server) cite(r *request, book *collection.Book) (citation.Citation, error) {
	record, err := s.record(r, book)
	return citation.Citation{Key: book.Key, Record: record, URL: web.AbsoluteURL(r.Context(), web.BookPath(book))}, err
}

func (s *server) downloadCitation(w http.ResponseWriter, r *request, book *collection.Book) error {
	cited, err := s.cite(r, book)
	if err != nil {
		return err
	}
	if r.PathValue("format") == "ris" {
		return download(w, book.Key+".ris", "application/x-research-info-systems; charset=utf-8", cited.RIS())
	}
	return download(w, book.Key+".bib", "application/x-bibtex; charset=utf-8", cited.BibTeX())
}

// downloadText sends a book's pages with form feeds between them, which import
// reads back as the same pages.
func (s *server) downloadText(w http.ResponseWriter, r *request, book *collection.Book) error {
	pages, err := s.lib.Store.Pages(r.Context(), book.ID, 1, book.Pages)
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
	return download(w, book.Key+".txt", plainText, file)
}
