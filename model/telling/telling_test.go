package telling_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/telling"
	"github.com/polyshelf/polyshelf/model/text"
)

// usage assigns every word but "the" to the topic.
func usage(pages ...string) telling.Usage {
	var book model.Text
	for _, page := range pages {
		book.Pages = append(book.Pages, model.Page{Text: page})
	}
	tokens := text.Tokenise(&book)
	assignments := model.Assignments{Topics: []model.TopicID{7}}
	for _, page := range tokens.Pages {
		slots := make([]byte, len(page))
		for i, token := range page {
			if tokens.Forms[token.Form()] != "the" {
				slots[i] = 1
			}
		}
		assignments.Slots = append(assignments.Slots, slots)
	}
	return telling.Gather(tokens, &assignments, func(id model.TopicID) bool { return id == 7 })
}

func TestGatherJoinsHalvesAndKeepsProperNames(t *testing.T) {
	got := usage("SUEZ Lock the lo-\nck Su-", "ez")
	want := telling.Usage{Total: 4, Words: map[string]*telling.Word{
		"suez": {Form: "Suez", Places: []telling.Place{{Page: 1, Word: 0}, {Page: 1, Word: 5}}},
		"lock": {Form: "lock", Places: []telling.Place{{Page: 1, Word: 1}, {Page: 1, Word: 3}}},
	}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestASwappedTermIsDistinctive(t *testing.T) {
	account := strings.Repeat("Hooker led the corps over the river. ", 5)
	c := telling.Compare([2]telling.Usage{usage(account, "rivcr"), usage(strings.ReplaceAll(account, "Hooker", "Meade"))})
	words := func(terms []telling.Term) (list []string) {
		for _, term := range terms {
			list = append(list, term.Word)
		}
		return list
	}
	for _, column := range []struct{ got, want []string }{
		{words(c.Distinctive[0]), []string{"Hooker"}},
		{words(c.Distinctive[1]), []string{"Meade"}},
		{words(c.Shared), []string{"corps", "led", "over", "river"}},
	} {
		if !slices.Equal(column.got, column.want) {
			t.Errorf("got %v, want %v", column.got, column.want)
		}
	}
}
