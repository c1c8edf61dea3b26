package export_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/polyshelf/polyshelf/library/export"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/suggestion"
)

func TestModel(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "export")
	if err := export.Model(dir, collection.New(collection.Contents{}), new(suggestion.Set)); !errors.Is(err, model.ErrNotFound) {
		t.Errorf("an untrained library gave %v", err)
	}
	snapshot := collection.New(collection.Contents{
		Books: []model.Book{
			{ID: 1, Key: "b", Title: "Bread & honey", Digest: "1", Pages: 9, Authors: []string{"Anon."},
				Headings: []model.Heading{{Parts: []string{"Bees", "History"}}}},
			{ID: 2, Key: "a", Title: "Unshelved", Digest: "2", Pages: 1},
			{ID: 3, Key: "c", Title: "A record without a text"},
		},
		Model: &model.Model{Topics: []model.Topic{{ID: 4, Name: "Thee", Flaw: model.FlawDialect, Words: []model.WordWeight{{Word: "thee"}}}}},
		Placements: []model.Placement{
			{Book: 1, Digest: "1", Topics: []model.BookTopic{{Topic: 4, Share: 0.1}}, Neighbours: []model.Neighbour{{Book: 2}}},
		},
	})
	suggested := &suggestion.Set{Books: map[model.BookID][]suggestion.Suggestion{1: {{Subject: "gone"}, {Subject: "bees--history"}}}}
	for range 2 {
		if err := export.Model(dir, snapshot, suggested); err != nil {
			t.Fatal(err)
		}
	}
	got := make(map[string]string)
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		data, errRead := os.ReadFile(filepath.Join(dir, entry.Name()))
		got[entry.Name()], err = string(data), errors.Join(err, errRead)
	}
	want := map[string]string{
		"topics.jsonl": `{"id":"4","name":"Thee","words":["thee"],"hidden":true}` + "\n",
		"books.jsonl": `{"key":"a","title":"Unshelved","authors":[],"headings":[],"pages":1,"topics":[],"related":[],"shelves":[],"suggestions":[]}
{"key":"b","title":"Bread & honey","authors":["Anon."],"headings":["Bees -- History"],"pages":9,"topics":[{"id":"4","share":0.1}],"related":["a"],"shelves":[],"suggestions":["Bees -- History"]}
`,
	}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
}
