package library

import (
	"context"
	"slices"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/changes"
	"github.com/polyshelf/polyshelf/model/curation"
	"github.com/polyshelf/polyshelf/store"
)

// Review says what publishing a model would change or, if it is live, what it
// did change. Edits that have had their decision are left out.
func (l *Library) Review(ctx context.Context, id model.ModelID) (c *changes.Comparison, err error) {
	err = l.Store.View(ctx, func(tx *store.Store) error {
		other, err := tx.Published(ctx)
		if err == nil && other == id {
			other, err = tx.Replaced(ctx)
		}
		before := &model.Model{}
		if err == nil && other != 0 {
			before, err = tx.Model(ctx, other)
		}
		if err != nil {
			return err
		}
		after, err := tx.Model(ctx, id)
		if err != nil {
			return err
		}
		edits, err := tx.Curation(ctx)
		if err != nil {
			return err
		}
		reviews, err := tx.Reviews(ctx)
		c = changes.Compare(before, after, edits.Topics)
		c.Undecided = slices.DeleteFunc(c.Undecided, func(change changes.Change) bool {
			return reviews.On(curation.SuccessionOf(id, change.Topic.ID)) != nil
		})
		return err
	})
	return c, err
}
