package handlers

import (
	"net/http"
	"time"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/web/admin"
)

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
	return renderTables(w, r, http.StatusOK, admin.Run(view))
}

func (s *server) compareRun(w http.ResponseWriter, r *request, run *model.Run) error {
	if !run.Kept {
		return redirect(w, r, admin.RunPath(run.ID))
	}
	comparison, err := s.lib.Review(r.Context(), run.ID)
	if err != nil {
		return err
	}
	return renderTables(w, r, http.StatusOK, admin.Compare(run, comparison))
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
