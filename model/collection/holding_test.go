package collection_test

import (
	"testing"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
)

func TestOnlyNotableHoldingsAreListedAndCounted(t *testing.T) {
	for name, c := range map[string]struct {
		part    model.BookTopic
		notable bool
	}{
		"one page of a long book":     {model.BookTopic{Share: 0.001, Tokens: 40, Best: model.Passage{Strength: 0.3, Tokens: 30}}, true},
		"a theme of a long book":      {model.BookTopic{Share: 0.02, Tokens: 600, Best: model.Passage{Strength: 0.1, Tokens: 11}}, true},
		"much of a short item":        {model.BookTopic{Share: 0.3, Tokens: 9}, true},
		"scattered through a volume":  {model.BookTopic{Share: 0.003, Tokens: 175, Best: model.Passage{Strength: 0.09, Tokens: 10}}, false},
		"a few words of a short item": {model.BookTopic{Share: 0.05, Tokens: 2}, false},
	} {
		c.part.Topic, c.part.Pages = 1, 1
		s := collection.New(collection.Contents{
			Books:      []model.Book{{ID: 1, Key: "book"}},
			Model:      &model.Model{Topics: []model.Topic{{ID: 1}}},
			Placements: []model.Placement{{Book: 1, Topics: []model.BookTopic{c.part}}},
		})
		want := 0
		if c.notable {
			want = 1
		}
		topic, main := s.Topic(1), s.Book("book").MainTopics(3)
		if len(topic.Notable) != want || topic.Pages != want || len(main) != want || len(topic.Holdings) != 1 {
			t.Errorf("%s: %d books, %d pages and %d main topics, want %d of each", name, len(topic.Notable), topic.Pages, len(main), want)
		}
	}
}
