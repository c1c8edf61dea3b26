package affinity_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/affinity"
	"github.com/polyshelf/polyshelf/model/collection"
)

func TestInformationOfWorkedCases(t *testing.T) {
	for counts, want := range map[affinity.Counts]float64{
		{Both: 5, Neither: 5}:                               1,
		{Both: 2, HeadingOnly: 4, TopicOnly: 3, Neither: 6}: 0,
		// 1 − H(1/4) = 3/4·log₂3 − 1, the capacity of a channel that errs one time in four.
		{Both: 3, HeadingOnly: 1, TopicOnly: 1, Neither: 3}: 0.188721875540867,
		{}: 0,
	} {
		if got := counts.Information(); math.Abs(got-want) > 1e-12 {
			t.Errorf("%+v: got %v bits, want %v", counts, got, want)
		}
	}
}

func TestInformationIsTheEntropyThatIsShared(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.SliceOfN(rapid.IntRange(0, 5000), 4, 4).Draw(t, "cells")
		c := affinity.Counts{Both: n[0], HeadingOnly: n[1], TopicOnly: n[2], Neither: n[3]}
		entropy := func(parts ...int) (bits float64) {
			for _, part := range parts {
				if p := float64(part) / float64(c.Total()); part > 0 {
					bits -= p * math.Log2(p)
				}
			}
			return bits
		}
		want := entropy(n[0]+n[1], n[2]+n[3]) + entropy(n[0]+n[2], n[1]+n[3]) - entropy(n...)
		if got := c.Information(); math.Abs(got-want) > 1e-9 {
			t.Fatalf("got %v bits, want %v", got, want)
		}
	})
}

// library has a book for each line: its headings, and its shares of topics 1 and 2.
func library() *collection.Snapshot {
	contents := collection.Contents{Model: &model.Model{Topics: []model.Topic{{ID: 1}, {ID: 2}}}}
	for i, line := range []struct {
		headings string
		shares   [2]float32
	}{
		{"Canals", [2]float32{0.9, 0.1}},
		{"Canals/History;Canals/Egypt", [2]float32{0.99, 0.01}},
		{"Canals", [2]float32{0.01, 0.01}},
		{"Bees", [2]float32{0.3, 0.7}},
		{"Bees", [2]float32{0, 1}},
		{"Bees", [2]float32{0, 1}},
		{"", [2]float32{1, 0}},
	} {
		book := model.Book{ID: model.BookID(i + 1), Key: fmt.Sprint("b", i)}
		for heading := range strings.FieldsFuncSeq(line.headings, func(r rune) bool { return r == ';' }) {
			book.Headings = append(book.Headings, model.Heading{Parts: strings.Split(heading, "/")})
		}
		contents.Books = append(contents.Books, book)
		contents.Placements = append(contents.Placements, model.Placement{
			Book: book.ID, Topics: []model.BookTopic{{Topic: 1, Share: line.shares[0]}, {Topic: 2, Share: line.shares[1]}},
		})
	}
	return collection.New(contents)
}

func TestBothDirectionsCountTheSameBooks(t *testing.T) {
	s := library()
	table, canals, topic := affinity.New(s), s.Subject("canals"), s.Topic(1)
	want := affinity.Counts{Both: 2, HeadingOnly: 1, TopicOnly: 1, Neither: 2}

	if got := table.Topics(canals, affinity.WithSubdivisions); len(got) != 1 || got[0].Topic != topic || got[0].Counts != want {
		t.Errorf("topics of the main term: got %+v, want topic 1 alone with %+v", got, want)
	}
	if got := table.MainTerms(topic); len(got) != 1 || got[0].Subject != canals || got[0].Counts != want {
		t.Errorf("main terms of the topic: got %+v, want Canals alone with %+v", got, want)
	}
	cells := affinity.Split(s, canals, affinity.WithSubdivisions, topic)
	if got := (affinity.Counts{Both: len(cells.Both), HeadingOnly: len(cells.HeadingOnly), TopicOnly: len(cells.TopicOnly), Neither: len(cells.Neither)}); got != want {
		t.Errorf("cells: got %+v, want %+v", got, want)
	}
}

func TestFullHeadingsKeepTheirSubdivisions(t *testing.T) {
	s := library()
	var got []string
	for _, m := range affinity.New(s).Headings(s.Topic(1)) {
		got = append(got, m.Subject.ID)
	}
	// Plain "Canals" is on one book in two, which is no more than chance.
	if want := "canals--egypt canals--history"; strings.Join(got, " ") != want {
		t.Errorf("got %v, want %s", got, want)
	}
}
