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

func TestJudge(t *testing.T) {
	const subject = "canal locks isthmus barges towpath"
	sound := model.Quality{Coherence: 0.3, Creators: 9, TopWorkShare: 0.2}
	for _, c := range []struct {
		words    string
		books    int32
		quality  model.Quality
		creators int
		want     model.Flaw
	}{
		{subject, 50, sound, 400, model.FlawNone},
		{subject, 50, model.Quality{Coherence: 0.3, Creators: 1, TopWorkShare: 1}, 400, model.FlawOneWork},
		{subject, 50, model.Quality{Coherence: 0.3, Creators: 1, TopWorkShare: 1}, 3, model.FlawNone},
		{subject, 50, model.Quality{Coherence: 0.02, Creators: 9}, 400, model.FlawIncoherent},
		{"time man day place work", 480, model.Quality{Coherence: 0.1, Creators: 300}, 400, model.FlawFunctionWords},
		{"les des une pas roi", 50, sound, 400, model.FlawForeign},
		{"goin yer wuz folks cabin", 50, sound, 400, model.FlawDialect},
		{"vpon ouer citie king ships", 50, sound, 400, model.FlawDialect},
		{"ment tion ing ness canal", 50, sound, 400, model.FlawDebris},
		{"cloth octavo illustrated net author", 50, sound, 400, model.FlawFrontMatter},
	} {
		var words []quality.Word
		for word := range strings.FieldsSeq(c.words) {
			words = append(words, quality.Word{Folded: word, Usage: vocabulary.Usage{Count: 1000, Books: c.books, Determined: 400}})
		}
		if got := quality.Judge(words, c.quality, quality.Library{Books: 500, Creators: c.creators, Coherence: 0.3}); got != c.want {
			t.Errorf("%s, %+v among %d creators: got %q, want %q", c.words, c.quality, c.creators, got, c.want)
		}
	}
}

func TestFragmentsAndRunningHeadsAreNotPresentable(t *testing.T) {
	for word, want := range map[string]bool{"ers": false, "trs": false, "vol": false, "bull": true, "rhythm": true, "λόγος": true} {
		if got := quality.Presentable(word); got != want {
			t.Errorf("Presentable(%q) = %t", word, got)
		}
	}
}
