package overview_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/overview"
)

// snapshot has a book of each year, which gives half its text to the topic in the
// same place, if there is one.
func snapshot(topics []model.Topic, years []int, held []model.TopicID) *collection.Snapshot {
	c := collection.Contents{Model: &model.Model{Topics: topics}}
	for i, year := range years {
		id := model.BookID(i + 1)
		c.Books = append(c.Books, model.Book{ID: id, Key: fmt.Sprintf("b%03d", i), Year: year})
		if i < len(held) {
			c.Placements = append(c.Placements, model.Placement{Book: id, Topics: []model.BookTopic{{Topic: held[i], Share: 0.5}}})
		}
	}
	return collection.New(c)
}

func TestFeaturedTopicsAreVariedAndWorthShowing(t *testing.T) {
	good := func(coherence float32) model.Quality { return model.Quality{Coherence: coherence, Exclusivity: 0.7} }
	o := overview.New(snapshot([]model.Topic{
		{ID: 1, Quality: good(0.5), Related: []model.TopicID{2}},
		{ID: 2, Quality: good(0.45)},
		{ID: 3, Quality: good(0.4)},
		{ID: 4, Quality: good(0.9), Flaw: model.FlawDebris},
		{ID: 5},
	}, make([]int, 5), []model.TopicID{1, 2, 3, 4, 5}))
	var got []model.TopicID
	for _, topic := range o.Featured {
		got = append(got, topic.ID)
	}
	if want := []model.TopicID{1, 3, 2}; !slices.Equal(got, want) || o.Hidden != 1 {
		t.Errorf("got %v with %d hidden, want %v with 1", got, o.Hidden, want)
	}
}

func TestATopicWhoseWordsNoOtherUsesDoesNotLead(t *testing.T) {
	o := overview.New(snapshot([]model.Topic{
		{ID: 1, Name: "Vpon and doe", Quality: model.Quality{Coherence: 0.6, Exclusivity: 0.75}},
		{ID: 2, Name: "Chemistry", Quality: model.Quality{Coherence: 0.4, Exclusivity: 0.45}},
	}, make([]int, 2), []model.TopicID{1, 2}))
	if got := o.Featured[0].Name; got != "Chemistry" {
		t.Errorf("%q leads", got)
	}
}

func TestProfileAllowsForTheCollectionsOwnDates(t *testing.T) {
	years := []int{1800, 1899, 1899, 1899, 0, 1200}
	for len(years) < 60 {
		years = append(years, 1850)
	}
	s := snapshot([]model.Topic{{ID: 1}}, years, []model.TopicID{1, 1, 1, 1, 1})
	timeline := overview.New(s).Timeline
	if want := (overview.Period{First: 1200, Last: 1804, Books: 2}); len(timeline.Periods) != 20 || timeline.Periods[0] != want {
		t.Fatalf("got %+v, want 20 periods from %+v", timeline.Periods, want)
	}
	if p := timeline.Profile(s.Topic(1)); p[0] != 0.25 || p[10] != 0 || math.Abs(p[19]-0.5) > 1e-9 {
		t.Errorf("got %v, want 0.25 first, 0 in the middle and 0.5 last", p)
	}
}

func TestIndexFilesAndFindsAsReadersType(t *testing.T) {
	index := overview.Books([]*collection.Book{
		{Book: &model.Book{Title: "Les Misérables", Authors: []string{"Hugo, Victor"}}},
		{Book: &model.Book{Title: "The Alhambra"}},
		{Book: &model.Book{Title: "Emma"}},
	})
	for query, want := range map[string]string{
		"": "[The Alhambra Emma Les Misérables]", "hugo MISER": "[Les Misérables]", "the al": "[The Alhambra]", "hambra": "[]",
	} {
		var titles []string
		for _, b := range index.Find(query) {
			titles = append(titles, b.Title)
		}
		if got := fmt.Sprint(titles); got != want {
			t.Errorf("%q: got %s, want %s", query, got, want)
		}
	}
}

func TestAWorkLeadsOnlyOnce(t *testing.T) {
	c := collection.Contents{Model: &model.Model{Topics: []model.Topic{{ID: 1}}}}
	for id := range model.BookID(3) {
		c.Books = append(c.Books, model.Book{ID: id + 1, Key: fmt.Sprint(id + 1), Authors: []string{"Geological Survey"}})
		c.Placements = append(c.Placements, model.Placement{Book: id + 1, Topics: []model.BookTopic{{Topic: 1, Share: 0.5, Tokens: int32(900 - id)}}})
	}
	c.Placements[1].Overlaps = []model.Overlap{{Book: 3, Share: 1, OtherShare: 1}}
	if got := overview.Leading(collection.New(c).Topic(1), 3, overview.Substance); len(got) != 2 || got[0].Book.ID != 1 {
		t.Errorf("got %d books, want the first and one of the two editions", len(got))
	}
}
