// Package curation holds what librarians decide: single edits, and the log of them
// from which their present effect is worked out.
package curation

import (
	"time"

	"github.com/polyshelf/polyshelf/model"
)

// EditID is an edit's place in the log. The first is 1.
type EditID int64

// Kind says what an edit decides.
type Kind string

// The kinds of edit, with the fields that each uses.
const (
	KindName       Kind = "name"       // Topic: Text, Was.
	KindNote       Kind = "note"       // Topic: Text.
	KindMerge      Kind = "merge"      // Topic: Target.
	KindVisibility Kind = "visibility" // Topic: Yes if shown.
	KindLink       Kind = "link"       // Topic, Key (a subject): Heading.
	KindBlock      Kind = "block"      // Key (a word).
	KindStop       Kind = "stop"       // Key (a word).
	KindEdition    Kind = "edition"    // Book, Other: Yes if they are one work.
	KindSuggestion Kind = "suggestion" // Book, Key (a subject): Yes if accepted, Heading, Confidence.
	KindApproval   Kind = "approval"   // Topic.
	KindReview     Kind = "review"     // Key (a gap): Text.
	KindRating     Kind = "rating"     // Topic, Key (its name): Text, which is a [Rating].
	KindUndo       Kind = "undo"       // Undoes.
)

// Shaping lists the kinds of edit that go into a [model.Curation].
var Shaping = []Kind{KindName, KindNote, KindMerge, KindVisibility, KindLink, KindBlock, KindStop, KindEdition}

// Matter is the question that an edit answers. Of the edits on one matter, the last
// that has not been undone stands.
type Matter struct {
	Kind        Kind
	Topic       model.TopicID
	Book, Other model.BookID
	Key         string
}

// Edit is one decision.
type Edit struct {
	// Batch is the ID of the first of the edits that were made together.
	ID, Batch EditID
	Who       string
	When      time.Time
	// Summary says what was done, in the names that things then had.
	Summary string

	Matter

	Yes        bool
	Text, Was  string
	Target     model.TopicID
	Heading    model.Heading
	Confidence float32
	Undoes     EditID
}

// repeats reports whether two edits on one matter decide it alike.
func (e *Edit) repeats(other *Edit) bool {
	return e.Yes == other.Yes && e.Text == other.Text && e.Target == other.Target
}

// Rating is a librarian's opinion of a topic's name.
type Rating string

// The ratings.
const (
	RatingGood  Rating = "good"
	RatingFair  Rating = "fair"
	RatingWrong Rating = "wrong"
)

// Ratings lists them, best first.
var Ratings = []Rating{RatingGood, RatingFair, RatingWrong}
