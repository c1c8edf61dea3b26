package handlers

import (
	"errors"
	"fmt"
	"net/http"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/web"
)

// snapshot returns the library as this request is to see it, and notes the state
// of its model in the request's frame.
func (s *server) snapshot(r *http.Request) (*collection.Snapshot, error) {
	ctx, frame := r.Context(), web.FrameOf(r.Context())
	snapshot, err := s.lib.Snapshot(ctx)
	if err != nil {
		return nil, err
	}
	if id := s.previewed(r); id > 0 && (snapshot.Model == nil || snapshot.Model.ID != id) {
		preview, err := s.lib.SnapshotOf(ctx, id)
		if !errors.Is(err, model.ErrNotFound) { // A pruned model ends its preview.
			frame.Preview = true
			return preview, err
		}
	}
	frame.Untrained = snapshot.Model == nil && len(snapshot.Books) > 0
	if frame.Untrained {
		active, err := s.lib.Store.ActiveRun(ctx)
		if err != nil {
			return nil, err
		}
		frame.Training = active != nil
	}
	return snapshot, nil
}

// previewed returns the model that a request may and does ask for, or 0.
func (s *server) previewed(r *http.Request) model.ModelID {
	if !web.FrameOf(r.Context()).Viewer.Admin {
		return 0
	}
	return model.ModelID(wholeNumber(s.cookie(r, previewCookie)))
}

// startPreview shows a model to this browser until it is closed.
func (s *server) startPreview(w http.ResponseWriter, r *request, run *model.Run) error {
	if !run.Kept {
		return model.Errorf(model.ErrConflict, "Run %d has no model to preview.", run.ID)
	}
	s.setCookie(w, r, previewCookie, fmt.Sprint(run.ID))
	return redirect(w, r, "/")
}

func (s *server) endPreview(w http.ResponseWriter, r *request) error {
	s.setCookie(w, r, previewCookie, "")
	return redirect(w, r, "/admin/runs")
}
