package audit

import (
	"slices"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/curation"
	"github.com/polyshelf/polyshelf/model/text"
)

const (
	// Coherent is the least coherence at which a topic's words read as one subject.
	Coherent = 0.1
	// A topic is doubted if this share of its text has one source, if its words are
	// its own less often than this, or if another has so many of its first words.
	dominant    = 0.6
	exclusive   = 0.05
	sharedWords = 6
	// FirstWords is how many of a topic's words are compared with another's.
	FirstWords = 10
)

// Doubt is a reason to look at a topic.
type Doubt int

// The doubts. Each names the field of [Diagnosis] that bears it out.
const (
	OneWork    Doubt = iota // WorkShare.
	OneCreator              // CreatorShare.
	Incoherent
	CommonWords
	NearDuplicate // Twin.
	SharedName    // Namesake.
)

// Diagnosis is what can be said against a topic.
type Diagnosis struct {
	*collection.Topic
	Doubts []Doubt
	// Work and Creator supply the most of its text, and the shares say how much.
	// Creator is one of that creator's books.
	Work, Creator           *collection.Book
	WorkShare, CreatorShare float64
	// Twin is the related topic that has the most of its first words: SharedWords.
	Twin        *collection.Topic
	SharedWords int
	Namesake    *collection.Topic
}

// Settled reports whether a librarian has passed judgment on the topic. Two topics
// with one name are never settled.
func (d Diagnosis) Settled(log *curation.Log) bool {
	approved := log.On(curation.ApprovalOf(d.Topic)) != nil
	return d.Namesake == nil && (approved || d.Edits.Name != "" || d.Edits.Visibility != model.VisibilityAuto)
}

// Diagnosis returns the diagnosis of one of the snapshot's topics.
func (a *Audit) Diagnosis(t *collection.Topic) Diagnosis {
	return a.Diagnoses()[slices.IndexFunc(a.Diagnoses(), func(d Diagnosis) bool { return d.Topic == t })]
}

func (a *Audit) diagnoses() []Diagnosis {
	named := curation.Namesakes(a.snapshot)
	works := newSources(a.snapshot.Books, func(b *collection.Book) string { return b.Work.Key })
	creators := newSources(a.snapshot.Books, (*collection.Book).Creator)
	all := make([]Diagnosis, len(a.snapshot.Topics))
	for i, t := range a.snapshot.Topics {
		d := Diagnosis{Topic: t}
		d.Work, d.WorkShare = works.largest(t)
		d.Creator, d.CreatorShare = creators.largest(t)
		for _, other := range t.Related {
			if n := wordsInCommon(t, other); n > d.SharedWords {
				d.Twin, d.SharedWords = other, n
			}
		}
		for _, other := range named[text.Slug(t.Name)] {
			if other != t && !t.Hidden {
				d.Namesake = other
			}
		}
		d.Doubts = d.doubts()
		all[i] = d
	}
	return descending(all, func(d Diagnosis) int { return d.Pages })
}

func (d Diagnosis) doubts() []Doubt {
	var doubts []Doubt
	for doubt, holds := range []bool{
		OneWork:       d.WorkShare >= dominant,
		OneCreator:    d.WorkShare < dominant && d.CreatorShare >= dominant,
		Incoherent:    d.Learned.Quality.Coherence < Coherent,
		CommonWords:   d.Learned.Quality.Exclusivity < exclusive,
		NearDuplicate: d.SharedWords >= sharedWords,
		SharedName:    d.Namesake != nil,
	} {
		if holds {
			doubts = append(doubts, Doubt(doubt))
		}
	}
	return doubts
}

// sources groups a snapshot's books by where their text comes from.
type sources struct {
	// of numbers each book's source, by [collection.Book.Index], and tokens is
	// scratch space by that number.
	of, tokens []int
}

func newSources(books []*collection.Book, source func(*collection.Book) string) sources {
	s := sources{of: make([]int, len(books)), tokens: make([]int, len(books))}
	numbers := make(map[string]int, len(books))
	for i, b := range books {
		numbers[source(b)] = i
	}
	for i, b := range books {
		s.of[i] = numbers[source(b)]
	}
	return s
}

// largest returns a book of the source that supplies the most of a topic's text, with
// that source's share.
func (s sources) largest(t *collection.Topic) (book *collection.Book, share float64) {
	for _, h := range t.Holdings { // Clearing all of it for each topic would take quadratic time.
		s.tokens[s.of[h.Book.Index]] = 0
	}
	most := 0
	for _, h := range t.Holdings {
		source := s.of[h.Book.Index]
		s.tokens[source] += int(h.Tokens)
		if s.tokens[source] > most {
			book, most = h.Book, s.tokens[source]
		}
	}
	return book, float64(most) / float64(max(1, t.Tokens))
}

func wordsInCommon(a, b *collection.Topic) int {
	n := 0
	for _, w := range a.Words[:min(FirstWords, len(a.Words))] {
		if slices.ContainsFunc(b.Words[:min(FirstWords, len(b.Words))], func(v model.WordWeight) bool { return v.Word == w.Word }) {
			n++
		}
	}
	return n
}
