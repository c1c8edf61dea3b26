package library

import (
	"context"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/changes"
	"github.com/polyshelf/polyshelf/store"
)

// Review says what publishing a model would change or, if it is live, what it
// did change.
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
		curation, err := tx.Curation(ctx)
		c = changes.Compare(before, after, curation.Topics)
		return err
	})
	return c, err
}
