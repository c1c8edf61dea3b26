package training_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/modeltest"
	"github.com/polyshelf/polyshelf/model/shelving"
	"github.com/polyshelf/polyshelf/model/text"
)

const subjects = 10

var dcmLDA = model.Settings{Method: model.MethodDCMLDA, Seed: 1}

func subjectsOf(book int) []int {
	return []int{book % subjects, (book + 1 + book/subjects%3) % subjects, (book + 5 + book/subjects%4) % subjects}
}

// planted returns a library of books with three chapters each.
func planted(books, chapterPages int) *library {
	l, author := new(library), modeltest.NewAuthor(1)
	for b := range books {
		var pages []model.Page
		for _, subject := range subjectsOf(b) {
			pages = append(pages, author.Chapter(subject, chapterPages)...)
		}
		l.add(fmt.Sprintf("book%03d", b), pages)
	}
	return l
}

// subjectOf returns the planted subject that all of a topic's first words belong to, or -1.
func subjectOf(topic *collection.Topic) int {
	subject := modeltest.SubjectOf(topic.Words[0].Word)
	for _, w := range topic.Words[:min(10, len(topic.Words))] {
		if modeltest.SubjectOf(w.Word) != subject {
			return -1
		}
	}
	return subject
}

func visibleSubjects(s *collection.Snapshot) []int {
	var found []int
	for _, topic := range s.Topics {
		if !topic.Hidden {
			found = append(found, subjectOf(topic))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(found)))
}

func TestPlantedSubjectsBecomeTopicsShelvesAndPassages(t *testing.T) {
	t.Parallel()
	const chapter = 15
	s := planted(30, chapter).train(t, dcmLDA)
	if got := visibleSubjects(s); len(got) != subjects || got[0] != 0 {
		t.Fatalf("the visible topics are of subjects %v, want each of the %d", got, subjects)
	}
	for b, book := range s.Books {
		var shelved []int
		for _, shelf := range s.Shelves(book) {
			subject := subjectOf(shelf.Own.Topic)
			shelved = append(shelved, subject)
			first := int32(slices.Index(subjectsOf(b), subject)*chapter + 1)
			if best := shelf.Own.Best; best.First < first-2 || best.Last > first+chapter+1 {
				t.Errorf("%s has subject %d on pages %d to %d, want from %d", book.Key, subject, best.First, best.Last, first)
			}
			for _, h := range shelf.Books {
				if !slices.Contains(subjectsOf(h.Book.Index), subject) {
					t.Errorf("%s is on a shelf for subject %d", h.Book.Key, subject)
				}
			}
		}
		if slices.Sort(shelved); !slices.Equal(slices.Compact(shelved), slices.Sorted(slices.Values(subjectsOf(b)))) {
			t.Errorf("%s has shelves for %v, want %v", book.Key, shelved, subjectsOf(b))
		}
	}
}

func TestLibrariesOfEveryShapeGetTopics(t *testing.T) {
	t.Parallel()
	letters, author := new(library), modeltest.NewAuthor(2)
	for i := range 200 {
		letters.add(fmt.Sprintf("letter%03d", i), author.Chapter(i%subjects, 1))
	}
	for name, c := range map[string]struct {
		*library
		want int
	}{"one book": {planted(1, 30), 3}, "booklets": {planted(30, 3), subjects}, "single pages": {letters, subjects}} {
		if got := slices.DeleteFunc(visibleSubjects(c.train(t, dcmLDA)), func(s int) bool { return s < 0 }); len(got) != c.want {
			t.Errorf("%s: found subjects %v, want %d", name, got, c.want)
		}
	}
}

func TestTheSubjectsOfADominantCreatorAreShown(t *testing.T) {
	t.Parallel()
	l, author := planted(30, 3), modeltest.NewAuthor(5)
	for i := range 15 {
		l.add(fmt.Sprintf("report%02d", i), author.Chapter(subjects, 6))
		l.books[len(l.books)-1].Authors = []string{"Geological Survey"}
	}
	if got := visibleSubjects(l.train(t, dcmLDA)); !slices.Contains(got, subjects) {
		t.Errorf("found subjects %v, want %d among them", got, subjects)
	}
}

func TestTextsWithoutWordsTrainToNoTopics(t *testing.T) {
	t.Parallel()
	for _, method := range []model.Method{model.MethodDCMLDA, model.MethodUTD} {
		l := new(library)
		l.add("blank", []model.Page{{}})
		l.add("numbers", []model.Page{{Text: "1 2 3 of the"}})
		if s := l.train(t, model.Settings{Method: method}); len(s.Topics) != 0 || !s.Books[1].Placed {
			t.Errorf("%s: %d topics; placed: %t", method, len(s.Topics), s.Books[1].Placed)
		}
	}
}

func TestADamagedBookFailsAlone(t *testing.T) {
	t.Parallel()
	l := planted(12, 5)
	l.texts["book003"] = nil
	s := l.train(t, dcmLDA)
	if got := slices.Compact(l.failed); !slices.Equal(got, []model.BookID{4}) || len(s.Shelves(s.Books[0])) == 0 {
		t.Errorf("failed: %v; the first book has %d shelves", got, len(s.Shelves(s.Books[0])))
	}
}

func TestOneSeedGivesOneModelAndAnotherKeepsItsIDs(t *testing.T) {
	t.Parallel()
	a, b := planted(30, 15), planted(30, 15)
	before := a.train(t, dcmLDA)
	b.train(t, dcmLDA)
	if !reflect.DeepEqual(a.model, b.model) || !reflect.DeepEqual(a.analyses, b.analyses) {
		t.Error("two runs with one seed differ")
	}
	after := a.train(t, model.Settings{Method: model.MethodDCMLDA, Seed: 2})
	for _, book := range before.Books {
		topic := book.Holdings[0].Topic
		if kept := after.Topic(topic.ID); kept == nil || subjectOf(kept) != subjectOf(topic) {
			t.Fatalf("topic %d did not keep its subject", topic.ID)
		}
	}
}

func TestAWorkIsNeverShelvedBesideItself(t *testing.T) {
	t.Parallel()
	l, author := planted(20, 15), modeltest.NewAuthor(3)
	work := slices.Concat(author.Chapter(0, 25), author.Chapter(1, 25))
	l.add("collected", slices.Concat(author.Chapter(2, 90), work))
	l.add("first", work)
	l.add("rescan", author.Misread(work, 0.05))
	s := l.train(t, dcmLDA)
	first := s.Book("first")
	if s.Book("rescan").Work != first || s.Book("collected").Work == first || len(first.Editions) != 2 {
		t.Fatalf("editions: %+v", first.Editions)
	}
	for _, book := range s.Books {
		for _, shelf := range s.Shelves(book) {
			works := map[*collection.Book]bool{book.Work: true}
			for _, h := range shelf.Books {
				if works[h.Book.Work] || book.SharesText(h.Book) {
					t.Errorf("%s repeats a work on a shelf of %s", h.Book.Key, book.Key)
				}
				works[h.Book.Work] = true
			}
		}
	}
}

func TestANewBookIsShelvedWithItsOwnWords(t *testing.T) {
	t.Parallel()
	l := planted(30, 15)
	s := l.train(t, dcmLDA)
	var profiles []model.Profile
	for _, book := range l.books {
		profiles = append(profiles, l.analyses[book.ID].Profile)
	}
	usual, swapped := modeltest.Word(4, 0), modeltest.Word(4, 30)
	pages := modeltest.NewAuthor(4).Chapter(4, 20)
	for p := range pages {
		pages[p].Text = strings.ReplaceAll(pages[p].Text, usual, swapped)
	}
	a := shelving.New(l.lexicon, profiles).Analyse(model.Book{ID: 99, Digest: "new"}, text.Tokenise(&model.Text{Pages: pages}))

	if got := subjectOf(s.Topic(a.Placement.Topics[0].Topic)); got != 4 {
		t.Errorf("its first topic is of subject %d, want 4", got)
	}
	if nearest := s.BookByID(a.Placement.Neighbours[0].Book); !slices.Contains(subjectsOf(nearest.Index), 4) {
		t.Errorf("its nearest neighbour, %s, lacks the subject", nearest.Key)
	}
	if got := a.Reading.Versions[0].Distinctive; len(got) == 0 || got[0] != swapped {
		t.Errorf("its distinctive words are %q, want %q first", got, swapped)
	}
	// A page's words go "the", a word of its subject, a common word.
	if a.Assignments.At(0, 0) != 0 || a.Assignments.At(0, 1) == 0 {
		t.Errorf("its first words have slots %v", a.Assignments.Slots[0][:6])
	}
}
