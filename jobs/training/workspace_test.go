package training_test

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/polyshelf/polyshelf/jobs/training"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/text"
)

// library is a workspace in memory, and what was last trained in it.
type library struct {
	books     []model.Book
	texts     map[string]*text.Tokens
	artifacts map[string][]byte

	model    *model.Model
	lexicon  *model.Lexicon
	analyses map[model.BookID]model.Analysis
	failed   []model.BookID
}

// add adds a book. Keys must be added in ascending order.
func (l *library) add(key string, pages []model.Page) {
	if l.texts == nil {
		l.texts = make(map[string]*text.Tokens)
	}
	l.texts[key] = text.Tokenise(&model.Text{Pages: pages})
	id := model.BookID(len(l.books) + 1)
	l.books = append(l.books, model.Book{ID: id, Key: key, Digest: key, Pages: len(pages), Words: l.texts[key].Len()})
}

func (l *library) Tokens(_ context.Context, digests []string) ([]*text.Tokens, error) {
	var texts []*text.Tokens
	for _, digest := range digests {
		texts = append(texts, l.texts[digest])
	}
	return texts, nil
}

func (l *library) Artifact(_ context.Context, name string) ([]byte, error) {
	if data, ok := l.artifacts[name]; ok {
		return data, nil
	}
	return nil, fmt.Errorf("no artifact %s", name)
}

func (l *library) Previous(context.Context) (*model.Model, *model.Lexicon, error) {
	return l.model, l.lexicon, nil
}

// train runs a whole plan, each stage's shards in an order of their own.
func (l *library) train(t *testing.T, settings model.Settings) *collection.Snapshot {
	t.Helper()
	in := &training.Input{Settings: settings, Books: l.books, NextTopic: 1}
	if l.model != nil {
		in.NextTopic += l.model.Topics[len(l.model.Topics)-1].ID
	}
	l.artifacts, l.analyses = make(map[string][]byte), make(map[model.BookID]model.Analysis)
	for _, stage := range training.Plan(in) {
		var results []*training.Result
		for _, shard := range rand.Perm(stage.Shards) {
			result, err := stage.Run(t.Context(), l, shard)
			if err != nil {
				t.Fatalf("%s, shard %d: %v", stage.Name, shard, err)
			}
			results = append(results, result)
		}
		for _, result := range results {
			l.keep(result)
		}
	}
	contents := collection.Contents{Books: l.books, Model: l.model}
	for _, book := range l.books {
		contents.Placements = append(contents.Placements, l.analyses[book.ID].Placement)
	}
	return collection.New(contents)
}

func (l *library) keep(result *training.Result) {
	for _, a := range result.Artifacts {
		l.artifacts[a.Name] = a.Data
	}
	for _, prefix := range result.Spent {
		maps.DeleteFunc(l.artifacts, func(name string, _ []byte) bool { return strings.HasPrefix(name, prefix) })
	}
	for _, a := range result.Analyses {
		l.analyses[a.Placement.Book] = a
	}
	if result.Model != nil {
		l.model, l.lexicon = result.Model, result.Lexicon
	}
	l.failed = append(l.failed, result.Failed...)
}
