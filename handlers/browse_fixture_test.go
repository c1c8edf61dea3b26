package handlers_test

import (
	"strings"
	"testing"

	"github.com/polyshelf/polyshelf/handlers"
	"github.com/polyshelf/polyshelf/handlers/sitetest"
	"github.com/polyshelf/polyshelf/jobs/importing"
	"github.com/polyshelf/polyshelf/library"
	"github.com/polyshelf/polyshelf/library/librarytest"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/text"
	"github.com/polyshelf/polyshelf/store/storetest"
)

// The topics of the small library, each of which owns some words outright.
const (
	canalTopic model.TopicID = iota + 1
	beeTopic
	debrisTopic
)

var topicOfWord = map[string]model.TopicID{
	"canal": canalTopic, "lock": canalTopic, "Suez": canalTopic, "Erie": canalTopic,
	"bees": beeTopic, "hive": beeTopic, "tlie": debrisTopic,
}

const awkwardTitle = `Locks <script>alert("&")</script>`

func smallBook(key, title string, year int, heading string, pagination model.Pagination, pages ...string) model.Item {
	item := model.Item{Key: key, Source: key, Record: &model.Record{Title: title, Year: year, Language: "en"}}
	item.Record.Authors = []string{strings.ToUpper(key[:1]) + key[1:] + " Society"}
	item.Record.Headings = []model.Heading{{Parts: strings.Split(heading, "/"), Kind: model.HeadingTopic}}
	item.Text = &model.Text{Pagination: pagination}
	for _, page := range pages {
		item.Text.Pages = append(item.Text.Pages, model.Page{Text: page})
	}
	return item
}

// smallLibrary holds one book of each awkward kind, and no model.
func smallLibrary(t *testing.T) *library.Library {
	t.Helper()
	suez, erie := strings.Repeat("The Suez canal has no lock. ", 4), strings.Repeat("The Erie canal has a lock. ", 4)
	const bees = "Some bees left the hive, and more bees came."
	items := []model.Item{
		smallBook("suez", "Suez", 1870, "Canals/Egypt", model.PagesPrinted, "A preface.", suez, bees, "So the canal opened, tlie end."),
		smallBook("erie", awkwardTitle, 1825, "Canals", model.PagesInvented, erie, "It was tlie day."),
		smallBook("hives", "The hive", 1900, "Bees", model.PagesPrinted, bees+" Then the bees slept."),
		smallBook("counted", "Counted words", 0, "Canals", model.PagesPrinted, "unquotable canal canal lock"),
		smallBook("absent", "A record alone", 0, "Bees", ""),
	}
	for i, label := range []string{"xii", "1", "2", "3"} {
		items[0].Text.Pages[i].Label = label
	}
	items[0].Text.Pages[1].ScanURL = "https://example.org/scan/2"
	items[3].Text.CountsOnly = true
	lib := librarytest.New(t)
	_, err := lib.Import(t.Context(), func(yield func(model.Item, error) bool) {
		for _, item := range items {
			if !yield(item, nil) {
				return
			}
		}
	}, importing.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return lib
}

// smallSite serves the small library with a model that is known word for word.
func smallSite(t *testing.T, config handlers.Config) *sitetest.Site {
	t.Helper()
	lib := smallLibrary(t)
	words := func(list ...string) (weights []model.WordWeight) {
		for _, word := range list {
			weights = append(weights, model.WordWeight{Word: word, Weight: 0.1})
		}
		return weights
	}
	publishSmall(t, lib, &model.Model{
		Topics: []model.Topic{
			{ID: canalTopic, Name: "Waterways", Words: words("canal", "lock"), Related: []model.TopicID{debrisTopic, beeTopic}},
			{ID: beeTopic, Name: "Beekeeping", Words: words("bees", "hive")},
			{ID: debrisTopic, Name: "Debris", Words: words("tlie"), Flaw: model.FlawDebris},
		},
		Groups: []model.Group{{Name: "Transport", Topics: []model.TopicID{canalTopic, debrisTopic}}, {Name: "Farming", Topics: []model.TopicID{beeTopic}}},
	})
	return sitetest.Serve(t, lib, config)
}

func publishSmall(t *testing.T, lib *library.Library, m *model.Model) {
	t.Helper()
	books, err := lib.Store.Books(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	var analyses []model.Analysis
	for _, book := range books {
		if book.Digest == "" {
			continue
		}
		tokens, err := lib.Store.Tokens(t.Context(), []string{book.Digest})
		if err != nil {
			t.Fatal(err)
		}
		analyses = append(analyses, analyseByWord(book, tokens[0]))
	}
	if err := lib.Store.Publish(t.Context(), storetest.PutModel(t, lib.Store, m, analyses...)); err != nil {
		t.Fatal(err)
	}
}

// analyseByWord makes every page that has a topic's words a passage on it.
func analyseByWord(book model.Book, tokens *text.Tokens) model.Analysis {
	a := model.Analysis{Placement: model.Placement{Book: book.ID, Digest: book.Digest}}
	a.Assignments.Topics = []model.TopicID{canalTopic, beeTopic, debrisTopic}
	passages := make(map[model.TopicID][]model.Passage)
	for p, page := range tokens.Pages {
		slots := make([]byte, len(page))
		for i, token := range page {
			slots[i] = byte(topicOfWord[tokens.Forms[token.Form()]])
		}
		var parts []model.PageTopic
		for _, topic := range a.Assignments.Topics {
			if n := strings.Count(string(slots), string(rune(topic))); n > 0 {
				number := int32(p + 1)
				parts = append(parts, model.PageTopic{Topic: topic, Share: 0.5, Tokens: uint16(n)})
				passages[topic] = append(passages[topic], model.Passage{First: number, Last: number, Peak: number, Strength: 0.5, Tokens: int32(n)})
			}
		}
		a.Assignments.Slots, a.Reading.Pages = append(a.Assignments.Slots, slots), append(a.Reading.Pages, parts)
	}
	novelty := map[string]float32{"suez": 0.2, "erie": 0.8, "counted": model.NoNovelty}[book.Key]
	for _, topic := range a.Assignments.Topics {
		if found := passages[topic]; found != nil {
			a.Placement.Topics = append(a.Placement.Topics, model.BookTopic{
				Topic: topic, Share: 0.5 / float32(topic), Tokens: found[0].Tokens, Pages: int32(len(found)), Best: found[0], Novelty: novelty,
			})
			version := model.Version{Topic: topic, Passages: found}
			if topic == canalTopic {
				version.Words = []string{"canal"}
			}
			a.Reading.Versions = append(a.Reading.Versions, version)
		}
	}
	return a
}
