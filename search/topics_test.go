package search_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/query"
	"github.com/polyshelf/polyshelf/search"
	"github.com/polyshelf/polyshelf/store/storetest"
)

const rivers, money model.TopicID = 1, 2

// paragraph is some words, all in one topic.
type paragraph struct {
	topic model.TopicID
	words string
}

// planted holds the pages of books whose topics are known.
var planted = map[string][][]paragraph{
	"angling": {{{rivers, "bank stream trout"}}, {{rivers, "bank bank reeds"}}},
	"finance": {{{money, "bank loan credit"}}},
	"apart":   {{{rivers, "stream reeds trout"}}, {{money, "loan credit loan"}}},
	"meeting": {{{rivers, "stream trout reeds"}, {money, "bank credit loan"}}},
	"unsaid":  {{{rivers, "reeds reeds reeds"}}},
}

func plantedAnalysis(b model.Book) model.Analysis {
	a := model.Analysis{
		Placement:   model.Placement{Book: b.ID, Digest: b.Digest},
		Assignments: model.Assignments{Topics: []model.TopicID{rivers, money}},
	}
	for i, paragraphs := range planted[b.Key] {
		var slots []byte
		var topics []model.PageTopic
		for _, p := range paragraphs {
			slots = append(slots, byte(p.topic), byte(p.topic), byte(p.topic))
			topics = append(topics, model.PageTopic{Topic: p.topic, Share: 1 / float32(len(paragraphs)), Tokens: 3})
			if !slices.ContainsFunc(a.Placement.Topics, func(t model.BookTopic) bool { return t.Topic == p.topic }) {
				a.Placement.Topics = append(a.Placement.Topics, model.BookTopic{
					Topic: p.topic, Share: 0.5, Tokens: 3, Pages: 1, Best: model.Passage{Peak: int32(i + 1)},
				})
			}
		}
		a.Assignments.Slots, a.Reading.Pages = append(a.Assignments.Slots, slots), append(a.Reading.Pages, topics)
	}
	return a
}

// plantedLexicon knows a word, "salmon", that no book has any longer.
func plantedLexicon() *model.Lexicon {
	over := func(words ...int32) (dcm model.DCM) {
		for _, word := range words {
			dcm.Mean = append(dcm.Mean, model.Entry{Index: word, Value: 1 / float32(len(words))})
		}
		dcm.Concentration = 100
		return dcm
	}
	return &model.Lexicon{
		Vocabulary: model.Vocabulary{
			Words: strings.Fields("bank credit loan reeds salmon stream trout"), Counts: slices.Repeat([]int32{4}, 7), TokenCount: 1000,
		},
		Topics: []model.TopicID{rivers, money}, DCMs: []model.DCM{over(0, 3, 4, 5, 6), over(0, 1, 2)},
	}
}

func plantedSearcher(t *testing.T, curation model.Curation) *search.Searcher {
	t.Helper()
	st, run := storetest.New(t), new(model.Run)
	check(t, st.CreateRun(t.Context(), run, []byte{}))
	var placements []model.Placement
	for key, pages := range planted {
		texts := make([]string, len(pages))
		for i, paragraphs := range pages {
			for _, p := range paragraphs {
				texts[i] += p.words + "\n\n"
			}
		}
		a := plantedAnalysis(storetest.PutBook(t, st, key, model.Record{}, texts...))
		check(t, st.PutAnalyses(t.Context(), run.ID, []model.Analysis{a}))
		placements = append(placements, a.Placement)
	}
	return searcherOf(t, st, plantedLexicon(), func(c *collection.Contents) {
		c.Placements, c.Curation = placements, curation
		c.Model = &model.Model{ID: run.ID, Topics: []model.Topic{
			{ID: rivers, Name: "Rivers", Words: []model.WordWeight{{Word: "reeds"}}}, {ID: money, Name: "Money"},
		}}
	})
}

// reasons returns why each book was found.
func reasons(results *query.Results) map[string]query.Reason {
	found := make(map[string]query.Reason)
	for _, hit := range results.Hits {
		found[hit.Book.Key] = hit.Reason
	}
	return found
}

func TestExpansion(t *testing.T) {
	s := plantedSearcher(t, model.Curation{})
	results := ask(t, s, "q=trout")
	if topics := results.Expansion.Topics; len(topics) != 1 || topics[0].ID != rivers || results.Exact != 3 {
		t.Fatalf("got %+v", results)
	}
	at := slices.IndexFunc(results.Hits, func(hit query.Hit) bool { return hit.Book.Key == "unsaid" })
	if at < 3 || results.Hits[at].Via.Topic.ID != rivers || len(results.Hits[at].Excerpts[0].Marks) != 3 {
		t.Errorf("the book without the word is hit %d of %+v", at, results.Hits)
	}
	if dropped := ask(t, s, "q=trout&drop=1"); len(dropped.Expansion.Dropped) != 1 || reasons(dropped)["unsaid"] == query.RelatedTopic {
		t.Errorf("without its topic, the search gives %+v", dropped)
	}
	for parameters, want := range map[string]query.Reason{
		"q=trout":          query.RelatedTopic,
		"q=salmon":         query.RelatedTopic,
		"q=trout&expand=0": query.NotFound,
		`q="trout"`:        query.NotFound,
		"q=trout -reeds":   query.NotFound,
		"q=xyzzy":          query.NotFound,
	} {
		if got := reasons(ask(t, s, parameters))["unsaid"]; got != want {
			t.Errorf("%s gives reason %d, want %d", parameters, got, want)
		}
	}
}

func TestSenses(t *testing.T) {
	s := plantedSearcher(t, model.Curation{})
	got, err := s.Senses(t.Context(), "bank")
	check(t, err)
	if len(got.Senses) != 2 || got.Uses != 5 {
		t.Fatalf("got %+v", got)
	}
	if river := got.Senses[0]; river.Topic.ID != rivers || river.Uses != 3 || river.Books != 1 || river.Example.Page != 2 {
		t.Errorf("the first sense is %+v", river)
	}
	// "meeting" has both topics on the page, but its bank is for money.
	expectKeys(t, s, "q=bank&sense=1", "angling")
	expectKeys(t, s, "q=bank&sense=2", "finance", "meeting")
}

func TestTopicsOnOnePage(t *testing.T) {
	s := plantedSearcher(t, model.Curation{})
	expectKeys(t, s, "topic=1&topic=2", "apart", "meeting")
	expectKeys(t, s, "topic=1&topic=2&scope=page", "meeting")
	expectKeys(t, s, "topic=2&not_topic=1", "finance")
	if hit := expectKeys(t, s, "topic=2&not_topic=1&scope=page", "apart", "finance").Hits[0]; hit.Excerpts[0].Page != 2 {
		t.Errorf("got %+v", hit)
	}
	expectKeys(t, s, "q=trout&topic=2&scope=page", "meeting")
}

func TestCuration(t *testing.T) {
	s := plantedSearcher(t, model.Curation{BlockedWords: []string{"credit"}, Topics: map[model.TopicID]model.TopicEdits{
		rivers: {Visibility: model.VisibilityHidden},
		money:  {Name: "Banking", FormerNames: []string{"Lucre"}},
	}})
	for _, name := range []string{"banking", "lucre", "money"} {
		results := ask(t, s, "q="+name)
		if len(results.Named.Topics) != 1 || reasons(results)["finance"] == query.NotFound {
			t.Errorf("%s finds %+v", name, results)
		}
	}
	if words := ask(t, s, "q=loan").Expansion.Words; len(words) == 0 || slices.Contains(words, "credit") {
		t.Errorf("the related words are %v", words)
	}
	if results := ask(t, s, "q=trout"); len(results.Expansion.Topics) > 0 || results.Facets[0].Values[0].Name != "Banking" || len(results.Facets[0].Values) > 1 {
		t.Errorf("a hidden topic shows in %+v", results)
	}
	expectKeys(t, s, "q=rivers")
	if applied := expectKeys(t, s, "topic=1").Applied; applied[0].Name != "" {
		t.Errorf("a hidden topic is named in %+v", applied)
	}
	if senses, err := s.Senses(t.Context(), "bank"); err != nil || len(senses.Senses) != 1 {
		t.Errorf("the senses are %+v, %v", senses, err)
	}
}
