package handlers

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"strings"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/curation"
	"github.com/polyshelf/polyshelf/web"
	"github.com/polyshelf/polyshelf/web/staff"
)

// editor reads edits from a form. The request's snapshot is the published one, and no
// other edit can be made meanwhile.
type editor func(r *request, log *curation.Log) ([]curation.Edit, error)

// edit records a form's edits, and returns to the page that sent it.
func (s *server) edit(read editor) http.HandlerFunc {
	return s.handle(func(w http.ResponseWriter, r *request) error {
		batch, err := s.recordEdits(r, read)
		if err != nil {
			return err
		}
		return returnWith(w, r, r.field("back"), batch)
	})
}

func (s *server) recordEdits(r *request, read editor) (curation.EditID, error) {
	if web.FrameOf(r.Context()).Preview {
		return 0, model.Errorf(model.ErrConflict, "Edits are made to the published topics. End the preview first.")
	}
	return s.desk.Record(r.Context(), r.viewer().Name, func(live *collection.Snapshot, log *curation.Log) ([]curation.Edit, error) {
		return read(&request{r.Request, live}, log)
	})
}

// returnWith redirects to a page of the workbench, which reports a batch of edits.
func returnWith(w http.ResponseWriter, r *request, back string, batch curation.EditID) error {
	u, err := url.Parse(back)
	if err != nil || !strings.HasPrefix(path.Clean(u.Path)+"/", "/staff/") {
		u = &url.URL{Path: "/staff"}
	}
	back = (&url.URL{Path: path.Clean(u.Path), RawQuery: u.RawQuery}).String()
	if batch != 0 {
		back = web.With(back, "done", fmt.Sprint(batch))
	}
	return redirect(w, r, back)
}

// nameTopic saves a topic's name and scope note, or shows the form again.
func (s *server) nameTopic(w http.ResponseWriter, r *request) error {
	batch, refusal := s.recordEdits(r, readNaming)
	if refusal == nil {
		return returnWith(w, r, r.URL.Path, batch)
	}
	bench, err := s.bench(r)
	if err != nil {
		return err
	}
	view, err := s.topicView(r, bench)
	if err != nil {
		return err
	}
	status, problem := s.explainForm(r, refusal)
	view.Form = &staff.Naming{Name: r.field("name"), Note: r.field("note"), Problem: problem}
	return renderStatus(w, r.Request, status, view.Page())
}

func readNaming(r *request, _ *curation.Log) ([]curation.Edit, error) {
	t, err := anyTopic(r.snapshot, r.PathValue("id"))
	if err != nil {
		return nil, err
	}
	name, errName := curation.Rename(t, cmp.Or(r.field("name"), r.field("candidate")))
	note, errNote := curation.Annotate(t, r.field("note"))
	edits := []curation.Edit{name}
	if note.Text != t.Edits.ScopeNote {
		edits = append(edits, note)
	}
	return edits, cmp.Or(errName, errNote)
}

var (
	errNoneTicked = model.Errorf(model.ErrInvalid, "Nothing was ticked. Go back, tick some rows, and press the button again.")
	errNoAction   = model.Errorf(model.ErrInvalid, "The form did not say what to do.")
)

// eachOf reads one thing from each value of a form, of which there must be some.
func eachOf[V, T any](values []V, read func(V) (T, error)) ([]T, error) {
	if len(values) == 0 {
		return nil, errNoneTicked
	}
	things := make([]T, len(values))
	for i, value := range values {
		var err error
		if things[i], err = read(value); err != nil {
			return nil, err
		}
	}
	return things, nil
}

// undoEdits takes back the one edit, or else the whole batch, that the form names.
func undoEdits(r *request, log *curation.Log) ([]curation.Edit, error) {
	edits := log.Batch(curation.EditID(wholeNumber(r.field("batch"))))
	if e := log.Edit(curation.EditID(wholeNumber(r.field("edit")))); e != nil {
		edits = []*curation.Edit{e}
	}
	if len(edits) == 0 {
		return nil, model.Errorf(model.ErrNotFound, "The log has no such edit.")
	}
	return eachOf(edits, curation.Undo)
}
