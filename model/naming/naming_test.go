package naming_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/naming"
	"github.com/polyshelf/polyshelf/model/passages"
	"github.com/polyshelf/polyshelf/model/text"
	"github.com/polyshelf/polyshelf/model/vocabulary"
)

const backdrop = "The weather was mild, and the farmer walked to the market with a basket of apples, a cheese and a loaf. "

// topicOf makes a topic of all the words of one page, in a library that also has another.
func topicOf(page string, books ...model.Book) (*naming.Namer, *naming.Evidence) {
	tokenise := func(s string, times int) *text.Tokens {
		return text.Tokenise(&model.Text{Pages: []model.Page{{Text: strings.Repeat(s, times)}}})
	}
	var tally vocabulary.Tally
	tokens := tokenise(page, 20)
	tally.Add(tokens, "en")
	tally.Add(tokenise(backdrop, 300), "en")
	v, usages := tally.Vocabulary(nil)
	d, origins := vocabulary.NewEncoder(&v).Encode(tokens, "en")
	labels := &model.Labels{Topics: []int32{0}, Pages: [][]uint8{make([]uint8, d.Len())}}
	e := &naming.Evidence{
		Mean: d.Counts().Scale(1 / float64(d.Len())), Counts: d.Counts(),
		Phrases:  naming.MergePhrases(naming.Phrases(tokens, d, origins, labels)[0], 10),
		Capitals: naming.Capitals(tokens, d, origins, labels)[0],
	}
	e.Gist = passages.NewGist(passages.Samples(d, labels), []int32{0}, &v)
	creators := make([]int32, len(books))
	for i := range books {
		creators[i], e.Books = int32(i), append(e.Books, model.Entry{Index: int32(i), Value: 0.2})
	}
	return naming.New(&v, usages, books, creators), e
}

func TestNames(t *testing.T) {
	for page, want := range map[string]string{
		"We saw the Panama Canal, and then the Panama Canal was opened. ":                   "Panama Canal",
		"It is due to natural selection, or so it seemed; of natural selection, we wrote. ": "Natural selection",
		"He sat in the House of Commons, and rose in the House of Commons, slowly. ":        "House of Commons",
	} {
		namer, e := topicOf(page)
		if names := namer.Candidates(e); !strings.HasPrefix(names[0], want) {
			t.Errorf("got %q, want %q first", names, want)
		}
	}
}

func TestTitlesGiveAContextOnlyIfTheTextBearsItOut(t *testing.T) {
	const page = "The clay, the clay, the clay and the sand, the sand, the sand, the marl, the marl and the shale, the shale, in geology. "
	for title, want := range map[string]bool{"A Manual of Geology": true, "The Market": false} {
		namer, e := topicOf(page, model.Book{Title: title}, model.Book{Title: title})
		if name := namer.Candidates(e)[0]; strings.Contains(strings.ToLower(name), "geology") != want || strings.Contains(name, "market") {
			t.Errorf("from %q: %q", title, name)
		}
	}
}

func TestAWordGivesWayToThePhraseThatItMostlyStandsIn(t *testing.T) {
	namer, e := topicOf("So wrote Marcus, and so wrote Marcus Aurelius, of the Stoics. ")
	for i := range e.Phrases {
		e.Phrases[i].Books = 2
	}
	if name := namer.Candidates(e)[0]; !strings.Contains(name, "Marcus Aurelius") {
		t.Errorf("got %q", name)
	}
}

func TestAPlaceIsNotNamedBesideItsPeople(t *testing.T) {
	namer, e := topicOf("It was in Rome, and the Romans, in Rome, and the Romans, at the forum. ")
	for _, name := range namer.Candidates(e) {
		if strings.Contains(name, "Rome") && strings.Contains(name, "Romans") {
			t.Errorf("got %q", name)
		}
	}
}

func TestNounsAreMoreNameableThanTalk(t *testing.T) {
	nouns, ofNouns := topicOf("The hives, the swarms and the combs. ")
	talk, ofTalk := topicOf("Suppose smiled quietly dear laughed softly. ")
	if a, b := nouns.Nameability(ofNouns), talk.Nameability(ofTalk); a <= b+2 {
		t.Errorf("nouns score %.1f and talk %.1f", a, b)
	}
}

func TestSlursNeverBecomeNames(t *testing.T) {
	namer, e := topicOf("The savages, the savages and the savage tribes, in the village, by the river, at the ford. ")
	names := slices.Concat(namer.Candidates(e), namer.GroupCandidates([]*naming.Evidence{e}))
	if len(names) == 0 || strings.Contains(strings.ToLower(strings.Join(names, " ")), "savage") {
		t.Errorf("got %q", names)
	}
}

func TestAPeopleIsNamedInTodaysWords(t *testing.T) {
	namer, e := topicOf("It was among the Esquimaux, and the Esquimaux dogs, and the Esquimaux, with the sledges. ")
	if names := strings.Join(namer.Candidates(e), "; "); !strings.Contains(names, "Inuit") || strings.Contains(names, "Esquimaux") {
		t.Errorf("got %q", names)
	}
}

func TestHeadingsTeachWhichTermsName(t *testing.T) {
	const page = "The oxide, the oxide, the oxide, the acid, the acid, the flask, the flask and the distillation. "
	headings := []model.Heading{{Parts: []string{"Distillation"}}}
	namer, e := topicOf(page, model.Book{Headings: headings}, model.Book{Headings: headings})
	before := namer.Candidates(e)[0]
	namer.Learn(slices.Repeat([]*naming.Evidence{e}, 3000))
	if after := namer.Candidates(e)[0]; strings.HasPrefix(before, "Distillation") || !strings.HasPrefix(after, "Distillation") {
		t.Errorf("the name went from %q to %q", before, after)
	}
}

func TestNoTwoNamesAreAlike(t *testing.T) {
	register := make(naming.Register)
	var got []string
	for _, candidates := range [][]string{{"Bees and hives"}, {"Hive and bees", "Honey"}, {"honey"}} {
		got = append(got, register.Claim(candidates))
	}
	if want := []string{"Bees and hives", "Honey", "honey (2)"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAVerbIsNotTakenForAPlural(t *testing.T) {
	namer, e := topicOf("The water, which contains it, and contains it, and contains it, as the salts can contain it. ")
	if name := namer.Candidates(e)[0]; strings.Contains(strings.ToLower(name), "contain") {
		t.Errorf("got %q", name)
	}
}

func TestSlursAreKnownInThePlural(t *testing.T) {
	for word, want := range map[string]bool{"jewesses": true, "mammies": true, "negroes": true, "chinamen": true, "spices": false, "hunt": false} {
		if got := naming.IsSlur(word); got != want {
			t.Errorf("IsSlur(%q) = %t", word, got)
		}
	}
}

func TestNamesNeverHave(t *testing.T) {
	for unwanted, page := range map[string]string{
		"red-skins":       "The red-skins, and the red-skins, and the red-skins, by the river. ",
		"inuit and inuit": "It was among the Esquimaux, and the Eskimo, and the Esquimaux, and the Eskimo. ",
	} {
		namer, e := topicOf(page)
		if names := namer.Candidates(e); strings.Contains(strings.ToLower(strings.Join(names, "; ")), unwanted) {
			t.Errorf("got %q", names)
		}
	}
}

func TestAWordDoesNotGiveWayToAPhraseThatOnlyResemblesIt(t *testing.T) {
	namer, e := topicOf("It was in Canada, and in Canada, and in Canada, and in Canada, or by the Welland Canal, or the Welland Canal. ")
	for i := range e.Phrases {
		e.Phrases[i].Books = 2
	}
	if name := namer.Candidates(e)[0]; !strings.Contains(name, "Canada") {
		t.Errorf("got %q", name)
	}
}

func TestAPlaceDoesNotHeadAName(t *testing.T) {
	const page = "The court, the court, the court, the throne, the throne, the throne, the palace, the palace, the palace, in FRANCE, in France. "
	namer, e := topicOf(page, model.Book{Title: "France"}, model.Book{Title: "France"})
	if names := strings.Join(namer.Candidates(e), "; "); !strings.Contains(names, "France") || strings.Contains(names, "France:") {
		t.Errorf("got %q", names)
	}
}
