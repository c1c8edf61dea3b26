package handlers

import (
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/go-chi/chi/v5"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/web"
	"github.com/polyshelf/polyshelf/web/admin"
)

const runsPerPage = 20

// runRoutes mounts the administrators' overview and the training runs.
func (s *server) runRoutes(r chi.Router) {
	r.Get("/admin", s.handle(s.showAdminOverview))
	r.Get("/admin/runs", s.handle(s.showRuns))
	r.Post("/admin/runs", s.handle(s.startRun))
	r.Post("/admin/schedule", s.handle(s.saveSchedule))
	r.Get("/admin/runs/{id}", s.handleRun(s.showRun))
	r.Get("/admin/runs/{id}/compare", s.handleRun(s.compareRun))
	r.Post("/admin/runs/{id}/cancel", s.handleRun(s.cancelRun))
	r.Post("/admin/runs/{id}/publish", s.handleRun(s.publishRun))
	r.Post("/admin/runs/{id}/rollback", s.handleRun(s.rollBackRun))
	r.Post("/admin/runs/{id}/preview", s.handleRun(s.startPreview))
	r.Post("/admin/runs/{id}/edits", s.handleRun(s.settleEdits))
	r.Post("/admin/preview/end", s.handle(s.endPreview))
}

func (s *server) showAdminOverview(w http.ResponseWriter, r *request) error {
	models, err := s.modelState(r)
	if err != nil {
		return err
	}
	if models.Live != nil {
		review, err := s.lib.Review(r.Context(), models.Live.ID)
		if err != nil {
			return err
		}
		models.Undecided = len(review.Undecided)
	}
	return render(w, r, admin.Overview(models, len(r.snapshot.Books)))
}

func (s *server) modelState(r *request) (admin.Models, error) {
	ctx, store := r.Context(), s.lib.Store
	m := admin.Models{Now: time.Now()}
	live, err := store.Published(ctx)
	if err == nil && live != 0 {
		m.Live, err = store.Run(ctx, live)
	}
	if err != nil {
		return m, err
	}
	if m.Coverage, err = store.Coverage(ctx); err != nil {
		return m, err
	}
	if m.Schedule, _, err = store.Schedule(ctx); err != nil {
		return m, err
	}
	recent, err := store.Runs(ctx, 0, runsPerPage)
	for _, run := range recent {
		if run.State == model.RunRunning {
			m.Active = run
		} else if m.Candidate == nil && run.Kept && run.ID > live {
			m.Candidate = run
		}
	}
	return m, err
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
	status := http.StatusOK
	if refusal != nil {
		if _, ok := errors.AsType[*model.UserError](refusal); !ok {
			return refusal
		}
		p := s.explain(r.Request, refusal)
		status, form.Problem = p.status, p.message
	}

	paging := web.Paging{Size: runsPerPage}
	if paging.Total, err = s.lib.Store.CountRuns(r.Context()); err != nil {
		return err
	}
	paging.Page = min(max(r.number("page"), 1), paging.Pages())
	runs, err := s.lib.Store.Runs(r.Context(), (paging.Page-1)*paging.Size, paging.Size)
	if err != nil {
		return err
	}
	return renderStatus(w, r.Request, status, admin.Runs(models, form, admin.History{Runs: runs, Paging: paging}))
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

func (s *server) saveSchedule(w http.ResponseWriter, r *request) error {
	weekday, errWeekday := strconv.Atoi(r.PostFormValue("weekday"))
	hour, errHour := strconv.Atoi(r.PostFormValue("hour"))
	if errWeekday != nil || errHour != nil {
		return model.Errorf(model.ErrInvalid, "Choose a day and a time from the lists.")
	}
	schedule := model.Schedule{
		Frequency: model.Frequency(r.PostFormValue("frequency")), Weekday: time.Weekday(weekday), Hour: hour,
		Publish: r.PostForm.Has("publish"),
	}
	if err := s.lib.Store.SetSchedule(r.Context(), schedule, time.Now()); err != nil {
		return err
	}
	return redirect(w, r, "/admin/runs#schedule")
}
