package library_test

import (
	"slices"
	"testing"

	"github.com/polyshelf/polyshelf/library/librarytest"
	"github.com/polyshelf/polyshelf/model"
)

func TestDiscoveryShelvesTheSampleAndReadsNewText(t *testing.T) {
	lib, ctx := librarytest.Open(t, librarytest.SampleURL(t)), t.Context()
	options := model.RunOptions{Settings: model.Settings{Method: model.MethodUTD, Seed: 1}, Publish: true}
	if _, err := lib.Jobs.Train(ctx, options, nil); err != nil {
		t.Fatal(err)
	}
	s, err := lib.Snapshot(ctx)
	if err != nil {
		t.Fatal(err)
	}
	for _, b := range s.Books {
		if len(s.Shelves(b)) < 2 {
			t.Errorf("%s has %d shelves", b.Key, len(s.Shelves(b)))
		}
	}
	a, err := lib.Analyse(ctx, s, "", []byte("The bees of the hive gather nectar, and the beekeeper takes their honey."))
	if err != nil || s.Model.Settings.Method != model.MethodUTD || len(a.Topics) == 0 {
		t.Fatalf("%v: a model by %s found %+v", err, s.Model.Settings.Method, a)
	}
	if words := a.Topics[0].Topic.Words; !slices.ContainsFunc(words, func(w model.WordWeight) bool { return w.Word == "honey" }) {
		t.Errorf("the first topic has the words %v", words)
	}
}
