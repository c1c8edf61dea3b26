package handlers

import (
	"errors"
	"io"
	"iter"
	"mime/multipart"
	"net/http"
	"slices"
	"strconv"

	"github.com/go-chi/chi/v5"

	"github.com/polyshelf/polyshelf/library"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/web"
	"github.com/polyshelf/polyshelf/web/cataloguing"
)

const (
	// maxUpload is the most that one upload may bring, in bytes.
	maxUpload     = 4 << 30
	importsListed = 30
	rowsPerPage   = 100
)

// importRoutes mounts the imports and the care of books.
func (s *server) importRoutes(r chi.Router) {
	r.Get("/admin/imports", s.handle(s.showImports))
	r.Post("/admin/imports/upload", s.handle(s.upload))
	r.Post("/admin/imports/fetch", s.handle(s.fetch))
	r.Get("/admin/imports/unmatched", s.handle(s.showUnmatched))
	r.Get("/admin/imports/{id}", s.handle(s.showImport))
	r.Post("/admin/imports/{id}/run", s.handle(s.repeatImport))
	r.Post("/admin/imports/{id}/cancel", s.handle(s.cancelImport))
	s.bookCareRoutes(r)
}

func (s *server) showImports(w http.ResponseWriter, r *request) error {
	return s.renderImports(w, r, cataloguing.ImportForms{}, nil)
}

// renderImports shows the forms, with the refusal of one of them if there is one.
func (s *server) renderImports(w http.ResponseWriter, r *request, forms cataloguing.ImportForms, refusal error) error {
	status := http.StatusOK
	if user, ok := errors.AsType[*model.UserError](refusal); ok && errors.Is(user, model.ErrInvalid) {
		status, forms.Problem = http.StatusUnprocessableEntity, user.Message
	} else if refusal != nil {
		return refusal
	}
	imports, err := s.lib.Store.Imports(r.Context(), importsListed)
	if err != nil {
		return err
	}
	return renderStatus(w, r.Request, status, cataloguing.Imports(forms, imports))
}

func (s *server) upload(w http.ResponseWriter, r *request) error {
	parts, err := r.MultipartReader()
	if err != nil {
		return model.Errorf(model.ErrInvalid, "The files did not arrive as a form would send them.")
	}
	order := model.ImportRequest{Origin: model.OriginUpload}
	id, summary, err := s.lib.ReceiveUploads(r.Context(), uploadsIn(parts, &order.DryRun))
	if err != nil {
		return s.renderImports(w, r, cataloguing.ImportForms{}, err)
	}
	order.Subject = summary
	if err := s.lib.StartImport(r.Context(), id, order); err != nil {
		return err
	}
	return redirect(w, r, cataloguing.ImportPath(id))
}

// uploadsIn yields a form's files as they arrive, and notes whether it asks for a
// dry run.
func uploadsIn(parts *multipart.Reader, dryRun *bool) iter.Seq2[library.Upload, error] {
	return func(yield func(library.Upload, error) bool) {
		for {
			part, err := parts.NextPart()
			switch {
			case err == io.EOF: //nolint:errorlint // A wrapped EOF means that the form was cut short.
				return
			case err != nil:
				yield(library.Upload{}, sendersFault(err))
				return
			case part.FormName() == "dry-run":
				*dryRun = true
			case part.FileName() != "":
				if !yield(library.Upload{Name: part.FileName(), Content: uploadReader{part}}, nil) {
					return
				}
			}
		}
	}
}

// uploadReader tells a failure to receive a file from a failure to store it.
type uploadReader struct{ part io.Reader }

func (u uploadReader) Read(p []byte) (int, error) {
	n, err := u.part.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = sendersFault(err)
	}
	return n, err
}

func sendersFault(err error) error {
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return err
	}
	return model.Errorf(model.ErrInvalid, "The upload broke off, and nothing was imported. Try it again.")
}

func (s *server) fetch(w http.ResponseWriter, r *request) error {
	forms := cataloguing.ImportForms{
		Origin: model.Origin(r.PostFormValue("origin")), Subject: r.field("subject"), Limit: r.field("limit"),
	}
	order := model.ImportRequest{Origin: forms.Origin, Subject: forms.Subject, DryRun: r.PostForm.Has("dry-run")}
	if forms.Limit != "" {
		var err error
		if order.Limit, err = strconv.Atoi(forms.Limit); err != nil || order.Limit < 1 {
			return s.renderImports(w, r, forms, model.Errorf(model.ErrInvalid, "Give the number of books in figures, such as 100."))
		}
	}
	id, err := s.lib.StartFetch(r.Context(), order)
	if err != nil {
		return s.renderImports(w, r, forms, err)
	}
	return redirect(w, r, cataloguing.ImportPath(id))
}

// routedImport returns the import that the route's {id} names.
func (s *server) routedImport(r *request) (*model.Import, error) {
	id, _ := strconv.ParseInt(chi.URLParam(r.Request, "id"), 10, 64) // No import has what it then returns.
	return s.lib.Store.Import(r.Context(), model.ImportID(id))
}

// reportOrder puts what needs attention before the books, and a catalogue's many
// records after them.
var reportOrder = map[model.Status]int{model.Skipped: -1, model.Paired: 1, model.Unchanged: 1, model.Waiting: 2}

func (s *server) showImport(w http.ResponseWriter, r *request) error {
	i, err := s.routedImport(r)
	if err != nil {
		return err
	}
	outcomes, err := s.lib.Store.ImportOutcomes(r.Context(), i.ID)
	if err != nil {
		return err
	}
	switch show := model.Status(r.query("show")); {
	case show == cataloguing.Uncatalogued:
		outcomes = slices.DeleteFunc(outcomes, func(o model.Outcome) bool { return !o.Uncatalogued })
	case slices.Contains(model.Statuses, show):
		outcomes = slices.DeleteFunc(outcomes, func(o model.Outcome) bool { return o.Status != show })
	}
	slices.SortStableFunc(outcomes, func(a, b model.Outcome) int { return reportOrder[a.Status] - reportOrder[b.Status] })
	outcomes, paging := web.Paginate(outcomes, r.number("page"), rowsPerPage)
	return render(w, r, cataloguing.Import(i, outcomes, paging))
}

// repeatImport carries out a dry run for real, or goes on with an import that stopped.
func (s *server) repeatImport(w http.ResponseWriter, r *request) error {
	i, err := s.routedImport(r)
	if err != nil {
		return err
	}
	if i.Repeatable() {
		i.Request.DryRun = i.Request.DryRun && i.State != model.ImportFinished
		if err := s.lib.StartImport(r.Context(), i.ID, i.Request); err != nil {
			return err
		}
	}
	return redirect(w, r, cataloguing.ImportPath(i.ID))
}

func (s *server) cancelImport(w http.ResponseWriter, r *request) error {
	i, err := s.routedImport(r)
	if err == nil {
		err = s.lib.Store.CancelImport(r.Context(), i.ID)
	}
	if err != nil {
		return err
	}
	return redirect(w, r, cataloguing.ImportPath(i.ID))
}

func (s *server) showUnmatched(w http.ResponseWriter, r *request) error {
	records, err := s.lib.Store.UnmatchedRecords(r.Context())
	if err != nil {
		return err
	}
	records, paging := web.Paginate(records, r.number("page"), rowsPerPage)
	return render(w, r, cataloguing.Unmatched(records, paging))
}
