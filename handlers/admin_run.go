package handlers

import (
	"net/http"
	"strconv"
	"time"

	"github.com/go-chi/chi/v5"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/web/admin"
)

// handleRun gives a handler the run that the route's {id} names.
func (s *server) handleRun(h func(http.ResponseWriter, *request, *model.Run) error) http.HandlerFunc {
	return s.handle(func(w http.ResponseWriter, r *request) error {
		id, err := strconv.ParseInt(chi.URLParam(r.Request, "id"), 10, 64)
		if err != nil {
			return model.Errorf(model.ErrNotFound, "There is no such run.")
		}
		run, err := s.lib.Store.Run(r.Context(), model.ModelID(id))
		if err != nil {
			return err
		}
		return h(w, r, run)
	})
}

func (s *server) showRun(w http.ResponseWriter, r *request, run *model.Run) (err error) {
	view := admin.RunView{Run: run, Now: time.Now()}
	if view.Interrupted, err = s.lib.Jobs.Interrupted(r.Context(), run); err != nil {
		return err
	}
	if view.Fallback, err = s.lib.Store.Replaced(r.Context()); err != nil {
		return err
	}
	for _, id := range run.Failed() {
		if b := r.snapshot.BookByID(id); b != nil {
			view.LeftOut = append(view.LeftOut, b)
		}
	}
	return render(w, r, admin.Run(view))
}

func (s *server) compareRun(w http.ResponseWriter, r *request, run *model.Run) error {
	if !run.Kept {
		return redirect(w, r, admin.RunPath(run.ID))
	}
	comparison, err := s.lib.Review(r.Context(), run.ID)
	if err != nil {
		return err
	}
	return render(w, r, admin.Compare(run, comparison))
}

func (s *server) cancelRun(w http.ResponseWriter, r *request, run *model.Run) error {
	if err := s.lib.Jobs.Cancel(r.Context(), run.ID); err != nil {
		return err
	}
	return redirect(w, r, admin.RunPath(run.ID))
}

func (s *server) publishRun(w http.ResponseWriter, r *request, run *model.Run) error {
	if err := s.lib.Store.Publish(r.Context(), run.ID); err != nil {
		return err
	}
	s.setCookie(w, r, previewCookie, "")
	return redirect(w, r, admin.RunPath(run.ID))
}

func (s *server) rollBackRun(w http.ResponseWriter, r *request, run *model.Run) error {
	if err := s.lib.Store.RollBack(r.Context(), run.ID); err != nil {
		return err
	}
	return s.endPreview(w, r)
}
