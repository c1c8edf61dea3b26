package handlers

import (
	"net/http"
	"slices"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/changes"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/curation"
	"github.com/polyshelf/polyshelf/web/admin"
)

// settleEdits passes an earlier topic's edits to the successor that the form names, or
// leaves them if it names none.
func (s *server) settleEdits(w http.ResponseWriter, r *request, run *model.Run) error {
	if !run.Live {
		return model.Errorf(model.ErrConflict, "Edits can be passed on only to the live model. Publish run %d first.", run.ID)
	}
	review, err := s.lib.Review(r.Context(), run.ID)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(review.Undecided, func(c changes.Change) bool { return c.Topic.ID == topicID(r.field("topic")) })
	if i < 0 {
		return model.Errorf(model.ErrConflict, "That topic's edits need no decision. Someone may just have made it.")
	}
	from := review.Undecided[i].Topic
	_, err = s.desk.Record(r.Context(), r.viewer().Name, func(live *collection.Snapshot, log *curation.Log) ([]curation.Edit, error) {
		switch to := live.Topic(topicID(r.field("successor"))); {
		case live.Model == nil || live.Model.ID != run.ID:
			return nil, model.Errorf(model.ErrConflict, "Another model has just been published.")
		case r.field("successor") == "":
			return []curation.Edit{curation.Leave(live, from)}, nil
		case to == nil:
			return nil, model.Errorf(model.ErrNotFound, "The live model has no such topic.")
		default:
			return curation.PassOn(live, log, from, to), nil
		}
	})
	if err != nil {
		return err
	}
	return redirect(w, r, admin.RunPath(run.ID)+"/compare#edits")
}
