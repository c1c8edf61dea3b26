package store

import (
	"context"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/polyshelf/polyshelf/model"
)

// TopicFate returns the last learned name of any topic that has been published,
// and the live topics that carry on its subject, however many models lie between.
func (s *Store) TopicFate(ctx context.Context, id model.TopicID) (model.Succession, error) {
	fate := model.Succession{Topic: id}
	operation := fmt.Sprint("trace topic ", id)
	if err := s.db.QueryRow(ctx, `SELECT name FROM topic_fates WHERE topic_id = $1`, id).Scan(&fate.Name); err != nil {
		return fate, failed(operation, err)
	}
	descent, err := collect(ctx, s, pgx.RowToStructByPos[model.Succession], `
		WITH RECURSIVE descent AS (
			SELECT topic_id, name, successors FROM topic_fates WHERE topic_id = $1
			UNION
			SELECT f.topic_id, f.name, f.successors FROM descent JOIN topic_fates f ON f.topic_id = ANY (descent.successors))
		SELECT topic_id, name, successors FROM descent`, id)
	if err != nil {
		return fate, failed(operation, err)
	}
	fate.Successors = liveSuccessors(id, descent)
	return fate, nil
}

// liveSuccessors follows a topic's descent, depth first, to the topics that succeed themselves.
func liveSuccessors(id model.TopicID, descent []model.Succession) (live []model.TopicID) {
	unvisited := make(map[model.TopicID][]model.TopicID, len(descent))
	for _, d := range descent {
		unvisited[d.Topic] = d.Successors
	}
	var visit func(topic model.TopicID)
	visit = func(topic model.TopicID) {
		successors := unvisited[topic]
		delete(unvisited, topic)
		if slices.Contains(successors, topic) {
			live = append(live, topic)
		}
		for _, successor := range successors {
			visit(successor)
		}
	}
	visit(id)
	return live
}
