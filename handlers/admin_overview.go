package handlers

import (
	"net/http"
	"time"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/web/admin"
)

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

// modelState finds the live model, the run in progress and the candidate.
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
	recent, err := store.Runs(ctx, recentRuns)
	for _, run := range recent {
		if run.State == model.RunRunning {
			m.Active = run
		} else if m.Candidate == nil && run.Kept && run.ID > live {
			m.Candidate = run
		}
	}
	return m, err
}
