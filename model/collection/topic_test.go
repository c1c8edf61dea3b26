package collection_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
)

type edits = map[model.TopicID]model.TopicEdits

func TestMergedTopicsAddUp(t *testing.T) {
	s := curated(model.Curation{Topics: edits{hives: {MergedInto: bees}}})
	merged := s.Topic(bees)
	if s.Topic(hives) != merged || !merged.Includes(hives) {
		t.Fatal("the old ID does not lead to the merged topic")
	}
	expect(t, "topics", names(s.Topics), "Bees and drones", "Canals", "Tbe")
	expect(t, "books", holders(merged.Holdings), "d", "b", "a", "c")
	expect(t, "its relatives", names(merged.Related), "Canals")
	expect(t, "another's relatives", names(s.Topic(canals).Related), "Bees and drones")
	expect(t, "its group", names(s.Groups[0].Topics), "Bees and drones")

	want := model.BookTopic{Topic: bees, Share: 0.5, Tokens: 500, Pages: 10}
	if diff := cmp.Diff(want, s.Book("a").Holdings[0].BookTopic); diff != "" {
		t.Errorf("first holding of a book of ten pages with both (-want +got):\n%s", diff)
	}
}

func TestWhereMergesLead(t *testing.T) {
	const retired = 99
	for name, test := range map[string]struct {
		edits edits
		want  model.TopicID
	}{
		"a chain":              {edits{bees: {MergedInto: hives}, hives: {MergedInto: canals}}, canals},
		"a circle":             {edits{bees: {MergedInto: hives}, hives: {MergedInto: bees}}, bees},
		"into a retired topic": {edits{bees: {MergedInto: retired}}, bees},
		"a chain that breaks":  {edits{bees: {MergedInto: hives}, hives: {MergedInto: retired}}, hives},
	} {
		if got := curated(model.Curation{Topics: test.edits}).Topic(bees).ID; got != test.want {
			t.Errorf("%s leads to topic %d, want %d", name, got, test.want)
		}
	}
}

func TestLibrariansOverruleWhatIsHidden(t *testing.T) {
	expect(t, "relatives as learned", names(curated(model.Curation{}).Topic(bees).Related), "Hives", "Canals")

	s := curated(model.Curation{Topics: edits{debris: {Visibility: model.VisibilityShown}, canals: {Visibility: model.VisibilityHidden}}})
	expect(t, "relatives", names(s.Topic(bees).Related), "Hives", "Tbe")
	expect(t, "groups", each(s.Groups, func(g *collection.Group) string { return g.ID }), "drones-and-honey")
}

func TestNamesStayFitAndDistinct(t *testing.T) {
	for name, test := range map[string]struct {
		curation model.Curation
		topic    model.TopicID
		want     string
	}{
		"the first candidate that is neither blocked nor taken": {model.Curation{BlockedWords: []string{"drones"}}, bees, "Bees"},
		"else its words, but for slurs":                         {model.Curation{BlockedWords: []string{"canals"}}, canals, "locks, barges, tolls"},
		"every word is blocked":                                 {model.Curation{BlockedWords: []string{"hives", "combs"}}, hives, "Unnamed topic"},
		"a librarian's name stands":                             {model.Curation{BlockedWords: []string{"drones"}, Topics: edits{bees: {Name: "Drones"}}}, bees, "Drones"},
		"a learned name yields to a librarian's":                {model.Curation{Topics: edits{canals: {Name: "bees and Drones"}}}, bees, "Drones"},
		"but not to that of a hidden topic":                     {model.Curation{Topics: edits{debris: {Name: "Canals"}}}, canals, "Canals"},
	} {
		if got := curated(test.curation).Topic(test.topic).Name; got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestABlockedWordLeavesListsAndGroups(t *testing.T) {
	s := curated(model.Curation{BlockedWords: []string{"drones"}})
	expect(t, "words", each(s.Topic(bees).Words, func(w model.WordWeight) string { return w.Word }), "bees", "honey")
	expect(t, "groups", each(s.Groups, func(g *collection.Group) string { return g.Name }), "Bees", "Canals")
}

func TestTheContentsAreNotModified(t *testing.T) {
	build := func() collection.Contents {
		contents := fixture()
		contents.Curation = model.Curation{BlockedWords: []string{"drones"}, Topics: edits{hives: {MergedInto: bees}}}
		return withLateBook(contents)
	}
	contents := build()
	s := collection.New(contents)
	for _, book := range s.Books {
		s.Shelves(book)
	}
	if diff := cmp.Diff(build(), contents); diff != "" {
		t.Errorf("contents (-before +after):\n%s", diff)
	}
}
