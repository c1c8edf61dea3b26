package handlers

import (
	"net/http"
	"slices"
	"strconv"

	"github.com/go-chi/chi/v5"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/web"
	"github.com/polyshelf/polyshelf/web/admin"
)

// importsListed is how many of the latest imports are shown.
const importsListed = 200

// importRoutes mounts the ways to import, and their reports.
func (s *server) importRoutes(r chi.Router) {
	r.Get("/admin/imports", s.handle(s.showImports))
	r.Post("/admin/imports/upload", s.handle(s.upload))
	r.Post("/admin/imports/fetch", s.handle(s.fetch))
	r.Get("/admin/imports/unmatched", s.handle(s.showUnmatched))
	r.Get("/admin/imports/{id}", s.handle(with(s.routedImport, s.showImport)))
	r.Post("/admin/imports/{id}/run", s.handle(with(s.routedImport, s.repeatImport)))
	r.Post("/admin/imports/{id}/cancel", s.handle(with(s.routedImport, s.cancelImport)))
}

func (s *server) showImports(w http.ResponseWriter, r *request) error {
	return s.renderImports(w, r, admin.ImportForms{}, nil)
}

// renderImports shows the forms, with the refusal of one of them if there is one.
func (s *server) renderImports(w http.ResponseWriter, r *request, forms admin.ImportForms, refusal error) error {
	imports, err := s.lib.Store.Imports(r.Context(), importsListed)
	if err != nil {
		return err
	}
	status, problem := s.explainForm(r, refusal)
	forms.Problem = problem
	web.FrameOf(r.Context()).Path = "/admin/imports" // The table's links must not lead to where a form was posted.
	return renderTables(w, r, status, admin.Imports(forms, imports))
}

func (s *server) fetch(w http.ResponseWriter, r *request) error {
	forms := admin.ImportForms{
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
	return redirect(w, r, admin.ImportPath(id))
}

// reportOrder puts what needs attention before the books, and a catalogue's many
// records after them.
var reportOrder = map[model.Status]int{model.Skipped: -1, model.Paired: 1, model.Unchanged: 1, model.Waiting: 2}

func (s *server) showImport(w http.ResponseWriter, r *request, i *model.Import) error {
	outcomes, err := s.lib.Store.ImportOutcomes(r.Context(), i.ID)
	if err != nil {
		return err
	}
	switch show := model.Status(r.query("show")); {
	case show == admin.Uncatalogued:
		outcomes = slices.DeleteFunc(outcomes, func(o model.Outcome) bool { return !o.Uncatalogued })
	case slices.Contains(model.Statuses, show):
		outcomes = slices.DeleteFunc(outcomes, func(o model.Outcome) bool { return o.Status != show })
	}
	slices.SortStableFunc(outcomes, func(a, b model.Outcome) int { return reportOrder[a.Status] - reportOrder[b.Status] })
	return renderTables(w, r, http.StatusOK, admin.Import(i, outcomes))
}

// repeatImport carries out a dry run for real, or goes on with an import that stopped.
func (s *server) repeatImport(w http.ResponseWriter, r *request, i *model.Import) error {
	if i.Repeatable() {
		i.Request.DryRun = i.Request.DryRun && i.State != model.ImportFinished
		if err := s.lib.StartImport(r.Context(), i.ID, i.Request); err != nil {
			return err
		}
	}
	return redirect(w, r, admin.ImportPath(i.ID))
}

func (s *server) cancelImport(w http.ResponseWriter, r *request, i *model.Import) error {
	if err := s.lib.Store.CancelImport(r.Context(), i.ID); err != nil {
		return err
	}
	return redirect(w, r, admin.ImportPath(i.ID))
}

func (s *server) showUnmatched(w http.ResponseWriter, r *request) error {
	records, err := s.lib.Store.UnmatchedRecords(r.Context())
	if err != nil {
		return err
	}
	return renderTables(w, r, http.StatusOK, admin.Unmatched(records))
}
