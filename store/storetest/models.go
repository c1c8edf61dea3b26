package storetest

import (
	"testing"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/store"
)

// PutModel stores a model as if a run had finished it, and sets and returns its
// ID. It is not published, and its lexicon is empty.
func PutModel(tb testing.TB, s *store.Store, m *model.Model, analyses ...model.Analysis) model.ModelID {
	tb.Helper()
	ctx := tb.Context()
	run := &model.Run{Books: len(analyses), Stages: []model.RunStage{{Name: "given", Title: "Given", Shards: 1}}}
	check(tb, s.WithModelsLocked(ctx, func(tx *store.Store) error {
		check(tb, tx.CreateRun(ctx, run, []byte{}))
		m.ID = run.ID
		check(tb, tx.PutModel(ctx, m, &model.Lexicon{}))
		check(tb, tx.PutAnalyses(ctx, m.ID, analyses))
		_, err := tx.FinishRun(ctx, m.ID)
		check(tb, err)
		return tx.DescribeRun(ctx, m, "")
	}))
	return m.ID
}
