package handlers

import (
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/go-chi/chi/v5"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/web"
	"github.com/polyshelf/polyshelf/web/admin"
)

const (
	// runsListed is the length of the history that is shown: years of nightly runs.
	runsListed = 1000
	// recentRuns is how far back a run in progress or a candidate is looked for.
	recentRuns = 20
)

// runRoutes mounts the administrators' overview and the training runs.
func (s *server) runRoutes(r chi.Router) {
	r.Get("/admin", s.handle(s.showAdminOverview))
	r.Get("/admin/runs", s.handle(s.showRuns))
	r.Post("/admin/runs", s.handle(s.startRun))
	r.Post("/admin/schedule", s.handle(s.saveSchedule))
	r.Get("/admin/runs/{id}", s.handle(with(s.routedRun, s.showRun)))
	r.Get("/admin/runs/{id}/compare", s.handle(with(s.routedRun, s.compareRun)))
	r.Post("/admin/runs/{id}/cancel", s.handle(with(s.routedRun, s.cancelRun)))
	r.Post("/admin/runs/{id}/publish", s.handle(with(s.routedRun, s.publishRun)))
	r.Post("/admin/runs/{id}/rollback", s.handle(with(s.routedRun, s.rollBackRun)))
	r.Post("/admin/runs/{id}/preview", s.handle(with(s.routedRun, s.startPreview)))
	r.Post("/admin/runs/{id}/edits", s.handle(with(s.routedRun, s.settleEdits)))
	r.Post("/admin/preview/end", s.handle(s.endPreview))
}

// showRuns fills the form from the URL, which is how it asks for a new estimate.
func (s *server) showRuns(w http.ResponseWriter, r *request) error {
	if query := web.FrameOf(r.Context()).Query; query.Has("seed") {
		return s.renderRuns(w, r, readRunForm(query), nil)
	}
	options, err := s.lib.Jobs.DefaultOptions(r.Context())
	if err != nil {
		return err
	}
	options.Publish = r.snapshot.Model == nil // A live model is replaced only on purpose.
	return s.renderRuns(w, r, admin.FormOf(options), nil)
}

func (s *server) startRun(w http.ResponseWriter, r *request) error {
	form := readRunForm(r.PostForm)
	options, err := runOptions(form)
	if err != nil {
		return s.renderRuns(w, r, form, err)
	}
	run, err := s.lib.Jobs.Start(r.Context(), options)
	if err != nil {
		return s.renderRuns(w, r, form, err)
	}
	return redirect(w, r, admin.RunPath(run.ID))
}

// renderRuns shows the form with its estimate, or with the problem that it met.
func (s *server) renderRuns(w http.ResponseWriter, r *request, form admin.RunForm, refusal error) error {
	models, err := s.modelState(r)
	if err != nil {
		return err
	}
	if refusal == nil && models.Active == nil && models.Coverage.Books > 0 {
		var options model.RunOptions
		if options, refusal = runOptions(form); refusal == nil {
			form.Estimate, refusal = s.lib.Jobs.Estimate(r.Context(), options)
		}
	}
	runs, err := s.lib.Store.Runs(r.Context(), runsListed)
	if err != nil {
		return err
	}
	status, problem := s.explainForm(r, refusal)
	form.Problem = problem
	return renderTables(w, r, status, admin.Runs(models, form, runs))
}

func readRunForm(values url.Values) admin.RunForm {
	return admin.RunForm{
		Method: values.Get("method"), Detail: values.Get("detail"), Publish: values.Has("publish"),
		Seed: strings.TrimSpace(values.Get("seed")), Workers: strings.TrimSpace(values.Get("workers")),
	}
}

func runOptions(form admin.RunForm) (model.RunOptions, error) {
	seed, err := strconv.ParseUint(form.Seed, 10, 64)
	options := model.RunOptions{
		Settings: model.Settings{Method: model.Method(form.Method), Detail: model.Detail(form.Detail), Seed: seed},
		Publish:  form.Publish,
	}
	if err != nil {
		return options, model.Errorf(model.ErrInvalid, "The seed must be a whole number, such as 1.")
	}
	if form.Workers != "" {
		if options.WorkerLimit, err = strconv.Atoi(form.Workers); err != nil {
			return options, model.Errorf(model.ErrInvalid, "The worker limit must be a whole number, or empty.")
		}
	}
	return options, options.Validate()
}
