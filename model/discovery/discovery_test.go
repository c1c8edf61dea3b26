package discovery

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/vocabulary"
)

const (
	plantedTopics = 20
	topicWords    = 8
	allWords      = 2000
)

// stories writes items about two planted topics each. Topics 0 and 1 come together eight times as often as chance has it.
func stories(seed uint64) ([]*model.Document, *model.Vocabulary) {
	r := rand.New(rand.NewPCG(seed, 0))
	v := &model.Vocabulary{Words: make([]string, allWords), Counts: make([]int32, allWords), Books: make([]int32, allWords)}
	documents := make([]*model.Document, 800)
	for i := range documents {
		topics := r.Perm(plantedTopics)[:2]
		if i%25 == 0 {
			topics = []int{0, 1}
		}
		page := make([]int32, 70)
		for j := range page {
			page[j] = plantedTopics*topicWords + r.Int32N(allWords-plantedTopics*topicWords)
			if r.IntN(2) == 0 {
				page[j] = int32(topics[r.IntN(2)]*topicWords) + min(r.Int32N(topicWords), r.Int32N(topicWords))
			}
		}
		documents[i] = vocabulary.NewDocument([][]int32{page})
		for _, e := range documents[i].Counts() {
			v.Counts[e.Index] += int32(e.Value)
			v.Books[e.Index]++
		}
		v.BookCount, v.TokenCount = v.BookCount+1, v.TokenCount+int64(len(page))
	}
	return documents, v
}

func eventsOf(documents []*model.Document, v *model.Vocabulary) ([]Passage, *Terms) {
	terms := NewTerms(CountPairs(documents, v), v)
	var passages []Passage
	for i, d := range documents {
		passages = append(passages, terms.Cut(d, int32(i), v, 1)...)
	}
	return terms.Events(passages, NewTwins(passages, terms).Links(0, 1)), terms
}

func TestPlantedTopicsAreFoundApart(t *testing.T) {
	for seed := range uint64(2) {
		events, terms := eventsOf(stories(seed))
		reviser := Reviser{General: terms.GeneralLanguage(events), Events: len(events)}
		retriever := NewRetriever(events, terms, reviser.General)
		groups := retriever.Intersect(0, 1)
		topics := reviser.Revise(retriever.Seed(groups))
		for _, step := range Rounds {
			topics = reviser.Revise(step.Tally(groups, Classifier(topics, reviser.General)))
		}
		for planted := range int32(plantedTopics) {
			if !slices.ContainsFunc(terms.Spell(topics), func(topic model.DCM) bool {
				own := slices.DeleteFunc(topic.Mean, func(e model.Entry) bool { return e.Index/topicWords != planted })
				return own.Sum() > 0.9 && own.At(planted*topicWords) > 0.05
			}) {
				t.Errorf("seed %d: none of %d topics is planted topic %d alone", seed, len(topics), planted)
			}
		}
	}
}

func TestCopiesAreOneEvent(t *testing.T) {
	documents, v := stories(1)
	once, _ := eventsOf(documents[1:8], v)
	twice, _ := eventsOf(slices.Repeat(documents[1:8], 2), v)
	if len(once) < 5 || len(twice) != len(once) {
		t.Errorf("%d events, and %d with copies", len(once), len(twice))
	}
}

func TestAPhraseIsOneTermUntilItIsSpelt(t *testing.T) {
	v := &model.Vocabulary{Words: []string{"aires", "buenos", "port"}, Counts: []int32{6, 6, 900}, Books: []int32{1, 1, 1}, BookCount: 1, TokenCount: 912}
	d := vocabulary.NewDocument([][]int32{slices.Repeat([]int32{1, 0, 2}, 6)})
	terms := NewTerms(CountPairs([]*model.Document{d}, v), v)
	counts := terms.Cut(d, 0, v, 1)[0].Counts
	if !slices.Equal(terms.Phrases, []Pair{{1, 0}}) || len(counts) != 2 {
		t.Fatalf("phrases %v, counts %v", terms.Phrases, counts)
	}
	if mean := terms.Spell([]Topic{{Counts: counts}})[0].Mean; len(mean) != 3 || mean.At(0) != mean.At(1) {
		t.Errorf("spelt as %v", mean)
	}
}

func TestReviseRemovesDuplicateCombinedAndUnfocusedTopics(t *testing.T) {
	topic := func(events int, first, end int32) Topic {
		t := Topic{Events: events}
		for term := first; term < end; term++ {
			t.Counts = append(t.Counts, model.Entry{Index: term, Value: float32(events)})
		}
		return t
	}
	reviser := Reviser{General: slices.Repeat([]float32{1.0 / allWords}, allWords), Events: 1000}
	topics := reviser.Revise(Tally{
		0: topic(50, 0, 5), 1: topic(40, 5, 10),
		2: topic(30, 5, 10),    // A duplicate.
		3: topic(20, 2, 8),     // A combination.
		4: topic(20, 100, 200), // A little of everything.
		5: topic(1, 300, 305),  // An accident.
	})
	if len(topics) != 2 || topics[0].Events != 70 || topics[1].Events != 50 {
		t.Errorf("left %v", topics)
	}
}
