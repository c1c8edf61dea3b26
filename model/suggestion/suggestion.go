// Package suggestion proposes subject headings for every book, taught by the books
// that the library has catalogued, and measures how well it does.
//
// The catalogued books are dealt into folds that keep each creator and each work
// together, and are judged by the other folds alone. What the evidence says of them
// then shows how far each kind is to be trusted.
package suggestion

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
)

// A book gets up to this many suggestions. After the first, none is offered that has less
// than one chance in a hundred.
const (
	mostSuggestions = 20
	leastConfidence = 0.01
)

// Suggestion is a heading that may suit a book.
type Suggestion struct {
	// Subject is the heading's [collection.Subject.ID].
	Subject string
	// Confidence estimates the chance that the library's cataloguers would give it.
	Confidence float32
	// Support holds the book's pages that bear it out, strongest first.
	Support []Support
	// Similar are the nearest books that carry it, nearest first.
	Similar []model.BookID
}

// Support is a book's best passage on a topic that goes with a heading.
type Support struct {
	Topic model.TopicID
	model.Passage
}

// Set holds the suggestions for one state of a library. It is never modified.
type Set struct {
	// Stamp is the [Stamp] of the snapshot that it was made from.
	Stamp string
	// Books holds each shelved book's suggestions, best first. They may include
	// headings that it has, which were judged without sight of them.
	Books      map[model.BookID][]Suggestion
	Evaluation Evaluation
}

// Resolved is a suggestion with its heading as a snapshot has it.
type Resolved struct {
	Suggestion
	Heading *collection.Subject
}

// For returns a book's suggestions, less any heading that has left the catalogue since.
func (set *Set) For(s *collection.Snapshot, b *collection.Book) []Resolved {
	var resolved []Resolved
	for _, suggestion := range set.Books[b.ID] {
		if heading := s.Subject(suggestion.Subject); heading != nil {
			resolved = append(resolved, Resolved{suggestion, heading})
		}
	}
	return resolved
}

// Stamp identifies all that a snapshot's suggestions depend on.
func Stamp(s *collection.Snapshot) string {
	hash := sha256.New()
	if s.Model != nil {
		fmt.Fprintln(hash, s.Model.ID)
	}
	for _, t := range s.Topics {
		fmt.Fprintln(hash, t.ID, t.Hidden, t.Merged)
	}
	for _, b := range s.Books {
		if b.Placed {
			fmt.Fprintf(hash, "%d %s %d %q %q\n", b.ID, b.Digest, b.Work.ID, b.Title, b.Creator())
			for _, subject := range b.Subjects {
				fmt.Fprintln(hash, subject.ID)
			}
		}
	}
	return hex.EncodeToString(hash.Sum(nil)[:16])
}

// Make works out the suggestions for a snapshot, from the lexicon of its model and the
// profiles of its books in any order. Its time and memory go with the number of books,
// and its result does not depend on that of workers. It fails only if ctx ends.
func Make(ctx context.Context, s *collection.Snapshot, lexicon *model.Lexicon, profiles []model.Profile, workers int) (*Set, error) {
	set := &Set{Stamp: Stamp(s), Books: make(map[model.BookID][]Suggestion)}
	c := newCatalogue(s, lexicon, profiles)
	if len(c.headings) == 0 {
		return set, nil
	}
	byFold := c.deal()
	topics := make(map[int][]model.Vector) // Of each fold's teacher.
	for fold, books := range byFold {
		if len(books) == 0 {
			continue
		}
		t := newTeacher(c, fold)
		if err := t.examine(ctx, books, workers); err != nil {
			return nil, err
		}
		topics[fold] = t.topics
	}
	trust := make(map[int]*weights)
	for fold := range topics {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		trust[fold] = fit(c.books, fold)
	}
	for _, b := range c.books {
		b.rank(trust[b.fold])
		set.Books[b.ID] = c.explain(b, topics[b.fold])
	}
	set.Evaluation = evaluate(c)
	return set, nil
}
