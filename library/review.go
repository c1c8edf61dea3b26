package library

import (
	"context"
	"slices"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/changes"
	"github.com/polyshelf/polyshelf/model/curation"
	"github.com/polyshelf/polyshelf/store"
)

// comparisonKey is all that a [changes.Comparison] depends on.
type comparisonKey struct {
	before, after model.ModelID
	curation      int64
}

// Review says what publishing a model would change or, if it is live, what it
// did change. Edits that have had their decision are left out.
func (l *Library) Review(ctx context.Context, id model.ModelID) (c *changes.Comparison, err error) {
	err = l.Store.View(ctx, func(tx *store.Store) error {
		other, err := tx.Published(ctx)
		if err == nil && other == id {
			other, err = tx.Replaced(ctx)
		}
		if err != nil {
			return err
		}
		shared, err := l.compare(ctx, tx, other, id)
		if err != nil {
			return err
		}
		reviews, err := tx.Reviews(ctx)
		c = new(*shared)
		c.Undecided = slices.DeleteFunc(slices.Clone(c.Undecided), func(change changes.Change) bool {
			return reviews.On(curation.SuccessionOf(id, change.Topic.ID)) != nil
		})
		return err
	})
	return c, err
}

// compare compares two models, of which the earlier may be none. It keeps the result, since
// large models are slow to read and to match.
func (l *Library) compare(ctx context.Context, tx *store.Store, before, after model.ModelID) (*changes.Comparison, error) {
	revision, err := tx.Revision(ctx)
	if err != nil {
		return nil, err
	}
	key := comparisonKey{before, after, revision.Curation}
	if c, ok := l.comparisons.Get(key); ok {
		return c, nil
	}
	earlier := &model.Model{}
	if before != 0 {
		if earlier, err = l.model(ctx, tx, before); err != nil {
			return nil, err
		}
	}
	later, err := l.model(ctx, tx, after)
	if err != nil {
		return nil, err
	}
	edits, err := tx.Curation(ctx)
	if err != nil {
		return nil, err
	}
	c := changes.Compare(earlier, later, edits.Topics)
	l.comparisons.Add(key, c)
	return c, nil
}

// model reads a model, unless the published snapshot has it.
func (l *Library) model(ctx context.Context, tx *store.Store, id model.ModelID) (*model.Model, error) {
	if v := l.published.latest.Load(); v.holds(id) {
		return v.contents.Model, nil
	}
	return tx.Model(ctx, id)
}
