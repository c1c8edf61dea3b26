package audit_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/affinity"
	"github.com/polyshelf/polyshelf/model/audit"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/curation"
)

const (
	canals model.TopicID = iota + 1
	armies
	navies
	gardens
	talk
	sermons
)

// planted returns a library with one case of each verdict and each gap.
func planted() collection.Contents {
	c := collection.Contents{Model: &model.Model{}}
	for id, name := range []string{"Canals", "Armies", "Navies", "Gardens", "Talk", "Sermons"} {
		c.Model.Topics = append(c.Model.Topics, model.Topic{ID: model.TopicID(id + 1), Name: name, Quality: model.Quality{Coherence: 0.3, Exclusivity: 0.5}})
	}
	// A # in a heading makes it each book's own.
	add := func(n int, key, heading string, topics ...model.TopicID) {
		for i := range n {
			book := model.Book{ID: model.BookID(len(c.Books) + 1), Key: fmt.Sprint(key, i), Pages: 100}
			if heading != "" {
				book.Headings = []model.Heading{model.ParseHeading(strings.Replace(heading, "#", fmt.Sprint(i), 1), model.LCSH)}
			}
			p := model.Placement{Book: book.ID}
			for _, t := range topics {
				p.Topics = append(p.Topics, model.BookTopic{Topic: t, Share: 0.4, Tokens: 100, Pages: 21, Best: model.Passage{First: 40, Last: 60, Peak: 50, Strength: 0.6}})
			}
			c.Books, c.Placements = append(c.Books, book), append(c.Placements, p)
		}
	}
	add(6, "canal", "Canals", canals)
	add(1, "misfiled", "Canals -- Egypt #", talk)
	add(1, "history", "History #", canals)
	add(4, "army", "War", armies)
	add(4, "navy", "War", navies)
	add(4, "conduct", "Conduct of life")
	add(4, "garden", "Estate #", gardens)
	add(8, "story", "Sea stories", talk)
	add(2, "bare", "", canals)
	add(1, "sermon", "Sermon #", sermons)
	add(40, "other", "Other #")
	return c
}

func TestHeadingsAreCoveredSplitOrMissed(t *testing.T) {
	got := make(map[string]audit.Verdict)
	for _, c := range audit.WithoutForms(audit.New(collection.New(planted())).MainTermCoverage()) {
		if c.Verdict != audit.TooThin {
			got[fmt.Sprint(c.Subject, ": ", c.Reached(), " of ", len(c.Books))] = c.Verdict
		}
	}
	want := map[string]audit.Verdict{"Canals: 6 of 7": audit.Covered, "War: 8 of 8": audit.Split, "Conduct of life: 0 of 4": audit.Missed}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestAWidespreadTopicDoesNotCoverAHeading(t *testing.T) {
	c := planted()
	for id := model.BookID(len(c.Books) + 1); id <= 800; id++ {
		c.Books = append(c.Books, model.Book{ID: id, Key: fmt.Sprint("more", id), Headings: []model.Heading{{Parts: []string{"More"}}}})
		c.Placements = append(c.Placements, model.Placement{Book: id})
	}
	for i, b := range c.Books {
		if strings.HasPrefix(b.Key, "conduct") || strings.HasPrefix(b.Key, "other") {
			c.Placements[i].Topics = []model.BookTopic{{Topic: talk, Share: 0.4}}
		}
	}
	s := collection.New(c)
	a, conduct := audit.New(s), s.Subject("conduct-of-life")
	if !audit.Convincing(a.Topics(conduct, affinity.Exact)[0].Counts) {
		t.Fatal("the match should pass the test of chance")
	}
	if got := a.Cover(conduct, affinity.Exact).Verdict; got != audit.Missed {
		t.Errorf("the heading is %s", got)
	}
}

func TestPlantedGapsAreFoundAndNoOthers(t *testing.T) {
	a := audit.New(collection.New(planted()))
	for name, c := range map[string]struct {
		gaps []audit.Gap
		want []string
	}{
		"topics":             {a.Gaps.Topics(), []string{"topic 5", "topic 4"}},
		"topics, with forms": {a.GapsWithForms.Topics(), []string{"topic 4"}},
		"unsupported":        {a.Gaps.Unsupported(), []string{"unsupported misfiled0 canals--egypt-0"}},
		"chapters":           {a.Gaps.Chapters(), []string{"chapter history0 1"}},
		"uncatalogued":       {a.Gaps.Uncatalogued(), []string{"uncatalogued bare0", "uncatalogued bare1"}},
	} {
		var got []string
		for _, gap := range c.gaps {
			got = append(got, gap.ID)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestATopicFromOneWorkIsDoubted(t *testing.T) {
	for _, d := range audit.New(collection.New(planted())).Diagnoses() {
		if doubted := slices.Equal(d.Doubts, []audit.Doubt{audit.OneWork}); doubted != (d.ID == sermons) {
			t.Errorf("%s: doubts %v", d.Name, d.Doubts)
		}
	}
}

func TestVerdictsOnEditionsOverruleTheModel(t *testing.T) {
	c := planted()
	c.Placements[0].Overlaps = []model.Overlap{{Book: 2, Share: 0.9, OtherShare: 0.9}, {Book: 3, Share: 0.3, OtherShare: 0.3}}
	s := collection.New(c)
	first := s.BookByID(1)
	log := curation.NewLog(nil).With("librarian", time.Time{}, []curation.Edit{
		curation.JudgeEdition(first, s.BookByID(2), false),
		curation.JudgeEdition(s.BookByID(3), first, true),
		curation.JudgeEdition(first, s.BookByID(4), true),
	})
	c.Curation = log.Curation()
	s = collection.New(c)
	for id, want := range map[model.BookID]bool{2: false, 3: true, 4: true} {
		if got := s.BookByID(id).Work == s.BookByID(1); got != want {
			t.Errorf("book %d is an edition: %t", id, got)
		}
	}
	if pairs := audit.Pairs(s, log); len(pairs) != 3 {
		t.Errorf("%d pairs are listed", len(pairs))
	}
}
