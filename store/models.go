package store

import (
	"context"
	"fmt"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/blob"
)

// Model returns a finished model, unless it has been pruned.
func (s *Store) Model(ctx context.Context, id model.ModelID) (*model.Model, error) {
	return readBlob[*model.Model](ctx, s, fmt.Sprint("read model ", id), `
		SELECT model FROM models JOIN runs USING (id) WHERE id = $1 AND state = 'finished'`, id)
}

// Lexicon returns a finished model's lexicon.
func (s *Store) Lexicon(ctx context.Context, id model.ModelID) (*model.Lexicon, error) {
	return readBlob[*model.Lexicon](ctx, s, fmt.Sprint("read the lexicon of model ", id), `
		SELECT lexicon FROM models JOIN runs USING (id) WHERE id = $1 AND state = 'finished'`, id)
}

// PutModel stores what the run with the model's ID has learned.
func (s *Store) PutModel(ctx context.Context, m *model.Model, lexicon *model.Lexicon) error {
	encodedModel, err := blob.Encode(m)
	if err != nil {
		return err
	}
	encodedLexicon, err := blob.Encode(lexicon)
	if err != nil {
		return err
	}
	_, err = s.db.Exec(ctx, `UPDATE models SET model = $2, lexicon = $3 WHERE id = $1`, m.ID, encodedModel, encodedLexicon)
	return failed("store the model", err)
}

// NextTopic returns the first topic ID that no finished model has used.
func (s *Store) NextTopic(ctx context.Context) (model.TopicID, error) {
	var id model.TopicID
	err := s.db.QueryRow(ctx, `SELECT coalesce(max(last_topic), 0) + 1 FROM runs`).Scan(&id)
	return id, failed("find the next topic ID", err)
}

// Prune deletes all but the newest few models, and the tokens of texts that no
// book has any more. It spares the live model, the one that a rollback would
// restore, and all that a run in progress may read.
func (s *Store) Prune(ctx context.Context, keep int) error {
	err := s.WithModelsLocked(ctx, func(tx *Store) error {
		_, err := tx.db.Exec(ctx, `
			WITH live AS (SELECT id, replaced FROM models JOIN publication ON id = model_id)
			DELETE FROM models WHERE id IN (
				(SELECT id FROM runs WHERE state = 'finished' ORDER BY id DESC OFFSET $1)
				EXCEPT SELECT unnest(ARRAY[id, replaced]) FROM live
				EXCEPT SELECT previous FROM runs WHERE state = 'running')`, keep)
		return err
	})
	if err != nil {
		return failed("prune models", err)
	}
	return failed("prune tokens", s.EditCatalogue(ctx, func(tx *Store) error {
		return tx.WithModelsLocked(ctx, func(tx *Store) error {
			_, err := tx.db.Exec(ctx, `
				DELETE FROM tokens
				WHERE NOT EXISTS (SELECT FROM books WHERE books.digest = tokens.digest)
				  AND NOT EXISTS (SELECT FROM runs WHERE state = 'running')`)
			return err
		})
	}))
}
