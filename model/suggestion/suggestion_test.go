package suggestion

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
)

const (
	subjects     = 25
	subjectWords = 10
)

type fixture struct {
	collection.Contents
	lexicon  model.Lexicon
	profiles []model.Profile
}

func headingOf(subject int) model.Heading {
	return model.Heading{Parts: []string{fmt.Sprint("Subject ", subject)}}
}

// newFixture makes books on two subjects each, whose cataloguers sometimes left out the
// lesser. Each creator has two books, and every tenth book has no headings.
func newFixture(books int) *fixture {
	r := rand.New(rand.NewPCG(7, 8))
	f := &fixture{Contents: collection.Contents{Model: &model.Model{ID: 1}}}
	for word := range subjects * subjectWords {
		v := &f.lexicon.Vocabulary
		v.Words, v.Books, v.BookCount = append(v.Words, fmt.Sprintf("w%03d", word)), append(v.Books, 1), books
	}
	for id := range model.TopicID(subjects) {
		f.lexicon.Topics, f.Model.Topics = append(f.lexicon.Topics, id+1), append(f.Model.Topics, model.Topic{ID: id + 1})
	}
	for i := range books {
		b := model.Book{ID: model.BookID(i + 1), Key: fmt.Sprintf("%04d", i), Digest: "text", Authors: []string{fmt.Sprint(i / 2)}}
		p := model.Placement{Book: b.ID, Digest: b.Digest}
		var words, topics model.Accumulator
		for rank, subject := range r.Perm(subjects)[:2] {
			share := 1 / float32(rank+1)
			for range 8 {
				words.Add(int32(subject*subjectWords+r.IntN(subjectWords)), share)
				words.Add(r.Int32N(subjects*subjectWords), 0.5)
			}
			topics.Add(int32(subject), share)
			p.Topics = append(p.Topics, model.BookTopic{Topic: model.TopicID(subject + 1), Share: share, Best: model.Passage{Peak: int32(rank + 1)}})
			if i%10 > 0 && r.Float32() < share {
				b.Headings = append(b.Headings, headingOf(subject))
			}
		}
		f.Books, f.Placements = append(f.Books, b), append(f.Placements, p)
		f.profiles = append(f.profiles, model.Profile{Book: b.ID, Words: words.Take().Normalise(), Topics: topics.Take().Normalise()})
	}
	return f
}

func (f *fixture) make(t *testing.T) (*Set, *collection.Snapshot) {
	t.Helper()
	s := collection.New(f.Contents)
	set, err := Make(t.Context(), s, &f.lexicon, f.profiles, 2)
	if err != nil {
		t.Fatal(err)
	}
	return set, s
}

func TestSuggestionsAreRightAndCalibrated(t *testing.T) {
	set, s := newFixture(600).make(t)
	for i := 0; i < len(s.Books); i += 10 {
		b := s.Books[i]
		main, suggested := b.Holdings[0], set.For(s, b)
		want := headingOf(int(main.Topic.ID - 1))
		at := slices.IndexFunc(suggested[:2], func(r Resolved) bool { return r.Heading.Equal(want) })
		if at < 0 {
			t.Fatalf("book %s is not offered %s first or second", b.Key, want)
		}
		if r := suggested[at]; r.Support[0] != (Support{main.Topic.ID, main.Best}) || !slices.Contains(s.BookByID(r.Similar[0]).Subjects, r.Heading) {
			t.Errorf("book %s has the evidence %+v", b.Key, r.Suggestion)
		}
	}
	e := set.Evaluation
	if e.Books != 540 || len(e.Headings) != subjects || e.Suggested.NDCG < max(0.95, e.Neighbours.NDCG) || e.Commonest.NDCG > 0.3 {
		t.Errorf("%d books: %+v beside %+v and %+v", e.Books, e.Suggested, e.Neighbours, e.Commonest)
	}
	for _, band := range e.Calibration {
		if math.Abs(float64(band.Right)-band.Expected) > 3*math.Sqrt(band.Expected+1) {
			t.Errorf("badly calibrated: %+v", band)
		}
	}
}

func TestNoBookIsTaughtByItsOwnCreatorOrWork(t *testing.T) {
	f := newFixture(60)
	for _, i := range []int{2, 3, 11} { // Two by one creator, and another's edition of one of them.
		f.Books[i].Headings = []model.Heading{{Parts: []string{"Private"}}}
	}
	f.Placements[3].Overlaps = []model.Overlap{{Book: f.Books[11].ID, Share: 1, OtherShare: 1}}
	f.profiles[11].Words, f.profiles[10].Words = f.profiles[3].Words, f.profiles[3].Words
	f.profiles[11].Topics, f.profiles[10].Topics = f.profiles[3].Topics, f.profiles[3].Topics
	set, _ := f.make(t)
	for i, want := range map[int]bool{2: false, 3: false, 11: false, 10: true} {
		if got := slices.ContainsFunc(set.Books[f.Books[i].ID], func(s Suggestion) bool { return s.Subject == "private" }); got != want {
			t.Errorf("book %d is offered the heading: %t", i, got)
		}
	}
}

func TestTheOrderOfArrivalChangesNothing(t *testing.T) {
	f := newFixture(80)
	want, _ := f.make(t)
	slices.Reverse(f.Books)
	slices.Reverse(f.profiles)
	got, _ := f.make(t)
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestTinyCataloguesAreBorne(t *testing.T) {
	for books := range 5 {
		set, _ := newFixture(books).make(t)
		if offered := len(set.Books[1]) > 0; offered != (books > 1) {
			t.Errorf("among %d books, the uncatalogued one is offered %v", books, set.Books[1])
		}
	}
}

func TestScoreOf(t *testing.T) {
	got := scoreOf([]int32{9, 1, 8}, []int32{1, 2})
	if second := 1 / math.Log2(3); got.F1 != 0.4 || got.FirstRight != 0 || math.Abs(got.NDCG-second/(1+second)) > 1e-12 {
		t.Errorf("got %+v", got)
	}
}

func TestAHeadingIsBorneOutWhateverTheAccents(t *testing.T) {
	v := &model.Vocabulary{Words: []string{"cafe", "cafés", "eagle", "zebra", "égypte"}, Books: []int32{1, 1, 1, 1, 1}, BookCount: 9}
	for word, want := range map[string][]int32{"cafe": {0, 1}, "egypt": {4}, "moth": nil} {
		got := newSpeller(v).spell(word).words
		if slices.Sort(got); !slices.Equal(slices.Compact(got), want) {
			t.Errorf("%s is borne out by %v, want %v", word, got, want)
		}
	}
}

func TestOnlyAPluralIsBorneOutByAWordInY(t *testing.T) {
	s := newSpeller(&model.Vocabulary{Words: []string{"army"}, Books: []int32{1}, BookCount: 1})
	if armies, arm := s.spell("armies"), s.spell("arm"); len(armies.words) == 0 || len(arm.words) > 0 {
		t.Errorf("“army” stands for %v of “armies” and %v of “arm”", armies.words, arm.words)
	}
}
