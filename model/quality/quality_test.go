package quality_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/quality"
	"github.com/polyshelf/polyshelf/model/vocabulary"
)

func TestAssociationIsNPMIOverPages(t *testing.T) {
	// Words 0 and 1 are on four pages of eight each, and share three. Word 2 meets
	// neither, and word 9 is nowhere.
	pages := quality.NewPageSets(vocabulary.NewDocument([][]int32{{0, 1}, {0, 1, 1}, {0, 1}, {0}, {1}, {2}, {2}, {}}))
	words := []int32{0, 1, 2, 9}
	counted := pages.Count(words)
	a := counted.Associate(words, pages.Frequencies(), 8)
	if want := math.Log((3.0/8)/(0.5*0.5)) / -math.Log(3.0/8); math.Abs(a[0][1]-want) > 1e-9 {
		t.Errorf("got %v, want %v", a[0][1], want)
	}
	if a[0][2] != -1 || a[3][0] != -1 {
		t.Errorf("words that never meet have %v and %v, want -1", a[0][2], a[3][0])
	}
}

func TestAWordThatBelongsOvertakesAHeavierStranger(t *testing.T) {
	weights := []model.Entry{{Value: 4}, {Value: 3}, {Value: 2}}
	a := quality.Association{{0, -0.5, 0.5}, {-0.5, 0, -0.5}, {0.5, -0.5, 0}}
	if got, want := quality.Order(weights, a), []int{0, 2, 1}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// subject returns the case of a sound topic with the given words.
func subject(words string) quality.Case {
	c := quality.Case{Quality: model.Quality{Coherence: 0.2, Creators: 9, TopWorkShare: 0.2}, Agreement: 0.1, Nameability: 1}
	for word := range strings.FieldsSeq(words) {
		c.Words = append(c.Words, quality.Word{Folded: word, Coverage: 0.5, Usage: vocabulary.Usage{Count: 1000, Books: 50, Inner: 900, Determined: 400}})
	}
	return c
}

func TestJudge(t *testing.T) {
	const canals = "canal locks isthmus barges towpath"
	oneWork := func(c *quality.Case) { c.Creators, c.TopWorkShare, c.Agreement = 1, 1, 0 }
	used := func(u vocabulary.Usage) func(*quality.Case) {
		return func(c *quality.Case) {
			for i := range c.Words {
				c.Words[i].Usage = u
			}
			c.Nameability = -1
		}
	}
	for name, c := range map[string]struct {
		words    string
		change   func(*quality.Case)
		creators int
		want     model.Flaw
	}{
		"a subject":                   {canals, nil, 400, model.FlawNone},
		"one work of many":            {canals, oneWork, 400, model.FlawOneWork},
		"one work of few":             {canals, oneWork, 3, model.FlawNone},
		"pages with little in common": {canals, func(c *quality.Case) { c.Coherence, c.Agreement = 0.05, 0.01 }, 400, model.FlawIncoherent},
		"nothing to name it by":       {"time man day place", used(vocabulary.Usage{Count: 1000, Books: 480}), 400, model.FlawFunctionWords},
		"a novel's people":            {"hilda miriam kenyon", used(vocabulary.Usage{Count: 1000, Books: 5, Inner: 900, Capitalised: 900}), 400, model.FlawForenames},
		"French":                      {"les des une pas roi", nil, 400, model.FlawForeign},
		"dialect":                     {"goin yer wuz folks cabin", nil, 400, model.FlawDialect},
		"old spelling":                {"vpon ouer citie king ships", nil, 400, model.FlawDialect},
		"word endings":                {"ment tion ing ness canal", nil, 400, model.FlawDebris},
		"a publisher's list":          {"cloth octavo illustrated net author", nil, 400, model.FlawFrontMatter},
	} {
		cases := append([]quality.Case{subject(c.words)}, slices.Repeat([]quality.Case{subject(canals)}, 20)...)
		if c.change != nil {
			c.change(&cases[0])
		}
		if got := quality.Judge(cases, model.Extent{Books: 500, Creators: c.creators}); got[0] != c.want || got[1] != model.FlawNone {
			t.Errorf("%s: got %q beside %q, want %q", name, got[0], got[1], c.want)
		}
	}
}

func TestALibraryOfPoorTopicsStillShowsItsBest(t *testing.T) {
	cases := slices.Repeat([]quality.Case{subject("ment tion ing")}, 4)
	cases[1].Coherence, cases[3].Coherence = 0.3, 0.4
	want := []model.Flaw{model.FlawDebris, model.FlawNone, model.FlawDebris, model.FlawNone}
	if got := quality.Judge(cases, model.Extent{}); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAWeakSubjectIsShownBeforeCoherentDebris(t *testing.T) {
	cases := []quality.Case{subject("ment tion ing"), subject("canal locks barges")}
	cases[0].Coherence, cases[1].Coherence = 0.4, -0.2
	if got, want := quality.Judge(cases, model.Extent{}), []model.Flaw{model.FlawDebris, model.FlawNone}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFragmentsAndRunningHeadsAreNotPresentable(t *testing.T) {
	for word, want := range map[string]bool{"ers": false, "trs": false, "vol": false, "bull": true, "rhythm": true, "λόγος": true} {
		if got := quality.Presentable(word); got != want {
			t.Errorf("Presentable(%q) = %t", word, got)
		}
	}
}
