package handlers

import (
	"net/http"
	"slices"
	"strings"

	"github.com/go-chi/chi/v5"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/text"
	"github.com/polyshelf/polyshelf/web"
	"github.com/polyshelf/polyshelf/web/admin"
)

// entryRoutes mounts the pages that correct and withdraw books.
func (s *server) entryRoutes(r chi.Router) {
	r.Get("/admin/books", s.handle(s.showEntries))
	r.Get("/admin/books/{key}", s.handle(s.showEntry))
	r.Post("/admin/books/{key}", s.handle(s.correctBook))
	r.Post("/admin/books/{key}/revert", s.handle(s.revertBook))
	r.Post("/admin/books/{key}/withdraw", s.handle(s.withdrawBook(true)))
	r.Post("/admin/books/{key}/reinstate", s.handle(s.withdrawBook(false)))
}

func (s *server) showEntries(w http.ResponseWriter, r *request) error {
	var books []*model.Book
	if r.query("show") == admin.Withdrawn {
		withdrawn, err := s.lib.Store.WithdrawnBooks(r.Context())
		if err != nil {
			return err
		}
		for i := range withdrawn {
			books = append(books, &withdrawn[i])
		}
	} else {
		for _, b := range r.snapshot.Books {
			books = append(books, b.Book)
		}
	}
	if words := strings.Fields(text.Plain(r.query("q"))); len(words) > 0 {
		books = slices.DeleteFunc(books, func(b *model.Book) bool {
			described := text.Plain(b.Key + " " + b.Title + " " + strings.Join(b.Authors, " "))
			return slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(described, word) })
		})
	}
	return renderTables(w, r, http.StatusOK, admin.Entries(r.query("q"), r.query("show"), books))
}

func (s *server) entryView(r *request) (admin.EntryView, error) {
	e, err := s.lib.Store.Entry(r.Context(), r.PathValue("key"))
	if err != nil {
		return admin.EntryView{}, err
	}
	history, err := s.lib.Store.Amendments(r.Context(), e.ID)
	return admin.EntryView{
		Book: &e.Book, Withdrawn: e.Withdrawn, Saved: r.query("saved") != "", History: history,
		Corrected: e.Correction != model.Correction{},
		Form:      model.FormOf(e.Correction.Apply(e.Imported)), Imported: model.FormOf(e.Imported),
	}, err
}

func (s *server) showEntry(w http.ResponseWriter, r *request) error {
	page, err := s.entryView(r)
	if err != nil {
		return err
	}
	return renderTables(w, r, http.StatusOK, admin.Entry(page))
}

func (s *server) correctBook(w http.ResponseWriter, r *request) error {
	page, err := s.entryView(r)
	if err != nil {
		return err
	}
	page.Form = model.RecordForm{
		Title: r.field("title"), Authors: r.field("authors"), Year: r.field("year"),
		Language: r.field("language"), Headings: r.field("headings"),
	}
	if page.Problems, err = s.lib.Correct(r.Context(), r.viewer().Name, page.Book.Key, page.Form); err != nil {
		return err
	}
	if page.Problems != (model.RecordForm{}) {
		return renderTables(w, r, http.StatusUnprocessableEntity, admin.Entry(page))
	}
	return redirect(w, r, web.With(admin.EntryPath(page.Book.Key), "saved", "1"))
}

func (s *server) revertBook(w http.ResponseWriter, r *request) error {
	key := r.PathValue("key")
	if err := s.lib.DropCorrection(r.Context(), r.viewer().Name, key); err != nil {
		return err
	}
	return redirect(w, r, web.With(admin.EntryPath(key), "saved", "1"))
}

func (s *server) withdrawBook(withdrawn bool) handler {
	return func(w http.ResponseWriter, r *request) error {
		key := r.PathValue("key")
		if err := s.lib.Withdraw(r.Context(), r.viewer().Name, key, withdrawn); err != nil {
			return err
		}
		return redirect(w, r, admin.EntryPath(key))
	}
}
