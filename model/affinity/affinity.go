// Package affinity measures where learned topics and subject headings agree, by
// their mutual information over the catalogued books.
package affinity

import (
	"cmp"
	"slices"

	"github.com/polyshelf/polyshelf/model/collection"
)

// MinShare is the part of a book that a topic must have to count as one of its subjects.
const MinShare = 0.02

// Has reports whether a holding, which may be nil, makes its topic one of its book's subjects.
func Has(h *collection.Holding) bool { return h.Notable() && h.Share >= MinShare }

// Scope says which books count as carrying a heading.
type Scope int

// The scopes. For a heading's main term, use [collection.Subject.Main] and
// [WithSubdivisions].
const (
	Exact Scope = iota
	WithSubdivisions
)

func (s Scope) books(subject *collection.Subject) []*collection.Book {
	if s == Exact {
		return subject.Books
	}
	return subject.Under
}

// Match is a heading and a topic that go together.
type Match struct {
	Subject *collection.Subject
	Topic   *collection.Topic
	Counts
	// Score is [Counts.Information].
	Score float64
}

// Table answers for one snapshot. It covers hidden topics too, and is safe for
// concurrent use.
type Table struct {
	// Counted is the number of books for which [Counted] holds.
	Counted int
	// topicBooks is how many of them have each topic, by [collection.Topic.Index].
	topicBooks []int
	// carriers is how many of them carry each heading, by [Scope].
	carriers map[*collection.Subject][2]int
}

// Counted reports whether a book is evidence either way: it has headings and has
// been analysed. An uncatalogued book is not a disagreement.
func Counted(b *collection.Book) bool { return b.Placed && len(b.Subjects) > 0 }

// New totals a snapshot's topics and headings.
func New(s *collection.Snapshot) *Table {
	t := &Table{topicBooks: make([]int, len(s.Topics)), carriers: make(map[*collection.Subject][2]int, len(s.Subjects))}
	t.Counted = countBooks(s.Books)
	for _, topic := range s.Topics {
		t.topicBooks[topic.Index] = len(booksOf(topic))
	}
	for _, subject := range s.Subjects {
		t.carriers[subject] = [2]int{Exact: countBooks(subject.Books), WithSubdivisions: countBooks(subject.Under)}
	}
	return t
}

func countBooks(books []*collection.Book) int {
	n := 0
	for _, b := range books {
		if Counted(b) {
			n++
		}
	}
	return n
}

// booksOf returns the counted books that have a topic, largest share first.
func booksOf(topic *collection.Topic) []*collection.Book {
	var books []*collection.Book
	for _, h := range topic.Notable {
		if Has(h) && Counted(h.Book) {
			books = append(books, h.Book)
		}
	}
	return books
}

// Topics returns the topics that go with a heading, best first.
func (t *Table) Topics(subject *collection.Subject, scope Scope) []Match {
	both := make(map[*collection.Topic]int)
	for _, b := range scope.books(subject) {
		for i := range b.Holdings {
			if h := &b.Holdings[i]; Has(h) {
				both[h.Topic]++
			}
		}
	}
	var matches []Match
	for topic, n := range both {
		matches = append(matches, t.match(subject, scope, topic, n))
	}
	return ranked(matches)
}

// Headings returns the full headings that go with a topic, best first.
func (t *Table) Headings(topic *collection.Topic) []Match { return t.subjects(topic, Exact) }

// Leading returns up to limit of [Table.Headings], leaving out the matches that rest
// on a single book.
func (t *Table) Leading(topic *collection.Topic, limit int) []Match {
	matches := slices.DeleteFunc(t.Headings(topic), func(m Match) bool { return m.Both < 2 })
	return matches[:min(limit, len(matches))]
}

// MainTerms is [Table.Headings] with the subdivisions of every heading ignored.
func (t *Table) MainTerms(topic *collection.Topic) []Match {
	return t.subjects(topic, WithSubdivisions)
}

func (t *Table) subjects(topic *collection.Topic, scope Scope) []Match {
	both := make(map[*collection.Subject]int)
	var seen []*collection.Subject
	for _, b := range booksOf(topic) {
		seen = seen[:0]
		for _, subject := range b.Subjects {
			if scope == WithSubdivisions {
				subject = subject.Main()
			}
			if !slices.Contains(seen, subject) {
				seen = append(seen, subject)
				both[subject]++
			}
		}
	}
	var matches []Match
	for subject, n := range both {
		matches = append(matches, t.match(subject, scope, topic, n))
	}
	return ranked(matches)
}

func (t *Table) match(subject *collection.Subject, scope Scope, topic *collection.Topic, both int) Match {
	c := Counts{Both: both, HeadingOnly: t.carriers[subject][scope] - both, TopicOnly: t.topicBooks[topic.Index] - both}
	c.Neither = t.Counted - c.Total()
	return Match{Subject: subject, Topic: topic, Counts: c, Score: c.Information()}
}

// ranked drops the negative associations and orders the rest.
func ranked(matches []Match) []Match {
	matches = slices.DeleteFunc(matches, func(m Match) bool { return !m.Positive() })
	slices.SortFunc(matches, func(a, b Match) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.Topic.ID, b.Topic.ID), cmp.Compare(a.Subject.ID, b.Subject.ID))
	})
	return matches
}

// Cells holds the books behind [Counts], each list in order of key.
type Cells struct{ Both, HeadingOnly, TopicOnly, Neither []*collection.Book }

// Split sorts a snapshot's counted books into the four cells.
func Split(s *collection.Snapshot, subject *collection.Subject, scope Scope, topic *collection.Topic) Cells {
	var cells Cells
	carriers := scope.books(subject)
	for _, b := range s.Books {
		carries := len(carriers) > 0 && carriers[0] == b
		if carries {
			carriers = carriers[1:]
		}
		switch has := Has(b.Holding(topic)); {
		case !Counted(b):
		case carries && has:
			cells.Both = append(cells.Both, b)
		case carries:
			cells.HeadingOnly = append(cells.HeadingOnly, b)
		case has:
			cells.TopicOnly = append(cells.TopicOnly, b)
		default:
			cells.Neither = append(cells.Neither, b)
		}
	}
	return cells
}
