package handlers

import (
	"errors"
	"fmt"
	"net/http"
	"strconv"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/web"
)

// previewCookie names the model that an administrator is previewing. From anyone
// else it is ignored.
const previewCookie = "polyshelf_preview"

// snapshot returns the library as this request is to see it, and notes the state
// of its model in the request's frame.
func (s *server) snapshot(r *http.Request) (*collection.Snapshot, error) {
	ctx, frame := r.Context(), web.FrameOf(r.Context())
	snapshot, err := s.lib.Snapshot(ctx)
	if err != nil {
		return nil, err
	}
	if id := previewed(r); id > 0 && (snapshot.Model == nil || snapshot.Model.ID != id) {
		preview, err := s.lib.SnapshotOf(ctx, id)
		if !errors.Is(err, model.ErrNotFound) { // A pruned model ends its preview.
			frame.Preview = true
			return preview, err
		}
	}
	if frame.Untrained = snapshot.Model == nil && len(snapshot.Books) > 0; frame.Untrained {
		active, err := s.lib.Store.ActiveRun(ctx)
		if err != nil {
			return nil, err
		}
		frame.Training = active != nil
	}
	return snapshot, nil
}

// previewed returns the model that a request may and does ask for, or 0.
func previewed(r *http.Request) model.ModelID {
	if !web.FrameOf(r.Context()).Viewer.Admin {
		return 0
	}
	cookie, err := r.Cookie(previewCookie)
	if err != nil {
		return 0
	}
	id, _ := strconv.ParseInt(cookie.Value, 10, 64) // A malformed one names no model.
	return model.ModelID(id)
}

// setPreview shows a model to this browser until it is closed. Zero ends that.
func setPreview(w http.ResponseWriter, r *request, id model.ModelID) {
	cookie := &http.Cookie{
		Name: previewCookie, Value: fmt.Sprint(id), Path: string(web.URL(r.Context(), "/")),
		HttpOnly: true, SameSite: http.SameSiteLaxMode,
	}
	if id == 0 {
		cookie.MaxAge = -1
	}
	http.SetCookie(w, cookie)
}

func startPreview(w http.ResponseWriter, r *request, run *model.Run) error {
	if !run.Kept {
		return model.Errorf(model.ErrConflict, "Run %d has no model to preview.", run.ID)
	}
	setPreview(w, r, run.ID)
	return redirect(w, r, "/")
}

func endPreview(w http.ResponseWriter, r *request) error {
	setPreview(w, r, 0)
	return redirect(w, r, "/admin/runs")
}
