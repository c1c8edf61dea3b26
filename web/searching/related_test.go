package searching

import (
	"slices"
	"testing"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/query"
)

func TestRelatedWordsNeedATopicsSupport(t *testing.T) {
	topic := &collection.Topic{Words: []model.WordWeight{{Word: "hives"}, {Word: "Réaumur"}, {Word: "hive"}, {Word: "wax"}}}
	got := relatedWords(query.Expansion{Topics: []*collection.Topic{topic}, Words: []string{"reaumur", "snail", "hive"}})
	if want := []string{"Réaumur", "hives"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
