package store

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/changes"
)

// Published returns the model that readers see, or 0 if there is none.
func (s *Store) Published(ctx context.Context) (model.ModelID, error) {
	var id model.ModelID
	err := s.db.QueryRow(ctx, `SELECT coalesce(model_id, 0) FROM publication`).Scan(&id)
	return id, failed("find the published model", err)
}

// Replaced returns the model that a rollback would restore, or 0 if there is none.
func (s *Store) Replaced(ctx context.Context) (model.ModelID, error) {
	var id model.ModelID
	err := s.db.QueryRow(ctx, `
		SELECT coalesce(replaced, 0) FROM publication LEFT JOIN models ON id = model_id`).Scan(&id)
	return id, failed("find the replaced model", err)
}

// WithModelsLocked runs fn in a transaction during which nobody else starts a run,
// publishes or prunes.
func (s *Store) WithModelsLocked(ctx context.Context, fn func(tx *Store) error) error {
	return s.Transact(ctx, func(tx *Store) error {
		if _, err := tx.db.Exec(ctx, `SELECT FROM publication FOR UPDATE`); err != nil {
			return failed("lock the models", err)
		}
		return fn(tx)
	})
}

// Publish makes a finished model the one that readers see.
func (s *Store) Publish(ctx context.Context, id model.ModelID) error {
	return s.WithModelsLocked(ctx, func(tx *Store) error {
		live, err := tx.Published(ctx)
		if err != nil || live == id {
			return err
		}
		if err := tx.swapModels(ctx, live, id); err != nil {
			return err
		}
		_, err = tx.db.Exec(ctx, `UPDATE models SET replaced = nullif($2::bigint, 0) WHERE id = $1`, id, live)
		return failed("note the replaced model", err)
	})
}

// RollBack restores the model that the live one replaced. The caller names the
// live one, so that a repeated request cannot go back twice.
func (s *Store) RollBack(ctx context.Context, from model.ModelID) error {
	return s.WithModelsLocked(ctx, func(tx *Store) error {
		live, errLive := tx.Published(ctx)
		replaced, errReplaced := tx.Replaced(ctx)
		switch err := errors.Join(errLive, errReplaced); {
		case err != nil:
			return err
		case live != from:
			return model.Errorf(model.ErrConflict, "model %d is not the live model", from)
		case replaced == 0:
			return model.Errorf(model.ErrConflict, "there is no earlier model to go back to")
		}
		return tx.swapModels(ctx, live, replaced)
	})
}

func (s *Store) swapModels(ctx context.Context, live, next model.ModelID) error {
	to, err := s.Model(ctx, next)
	if errors.Is(err, model.ErrNotFound) {
		return model.Errorf(model.ErrConflict, "run %d has no model to publish: it has not finished, or its model was pruned", next)
	} else if err != nil {
		return err
	}
	from := &model.Model{}
	if live != 0 {
		if from, err = s.Model(ctx, live); err != nil {
			return err
		}
	}
	fates := changes.Successions(from, to)
	for _, t := range to.Topics { // These come last, to override the fates of kept topics.
		fates = append(fates, model.Succession{Topic: t.ID, Name: t.Name, Successors: []model.TopicID{t.ID}})
	}
	var batch pgx.Batch
	for _, fate := range fates {
		batch.Queue(`
			INSERT INTO topic_fates (topic_id, name, successors) VALUES ($1, $2, coalesce($3::integer[], '{}'))
			ON CONFLICT (topic_id) DO UPDATE SET name = excluded.name, successors = excluded.successors`,
			fate.Topic, fate.Name, fate.Successors)
	}
	batch.Queue(`UPDATE publication SET model_id = $1`, next)
	if err := s.db.SendBatch(ctx, &batch).Close(); err != nil {
		return failed(fmt.Sprint("publish model ", next), err)
	}
	return s.Advance(ctx, PartModel)
}
