package curation

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/text"
)

// The most characters that a name or word, and a note, may have.
const (
	MaxName = 120
	MaxNote = 2000
)

// tidied makes typed text one line, and refuses it if it is too long.
func tidied(typed, what string, limit int) (string, error) {
	typed = model.Tidy(typed)
	if n := utf8.RuneCountInString(typed); n > limit {
		return "", model.Errorf(model.ErrInvalid, "A %s may have %d characters, and this has %d.", what, limit, n)
	}
	return typed, nil
}

// Rename gives a topic a name. To give it the one that it has approves that name.
func Rename(t *collection.Topic, name string) (Edit, error) {
	name, err := tidied(name, "name", MaxName)
	if err == nil && text.Slug(name) == "" {
		err = model.Errorf(model.ErrInvalid, "A name needs at least one word.")
	}
	summary := fmt.Sprintf("Renamed “%s” to “%s”", t.Name, name)
	if name == t.Name {
		summary = fmt.Sprintf("Approved the name “%s”", name)
	}
	return Edit{Matter: Matter{Kind: KindName, Topic: t.ID}, Text: name, Was: t.Name, Summary: summary}, err
}

// Annotate gives a topic a scope note or, if the note is empty, takes it away.
func Annotate(t *collection.Topic, note string) (Edit, error) {
	note, err := tidied(note, "note", MaxNote)
	summary := fmt.Sprintf("Gave “%s” the scope note “%s”", t.Name, note)
	if note == "" {
		summary = fmt.Sprintf("Left “%s” without a scope note", t.Name)
	}
	return Edit{Matter: Matter{Kind: KindNote, Topic: t.ID}, Text: note, Summary: summary}, err
}

// Merge makes a topic part of another.
func Merge(t, target *collection.Topic) (Edit, error) {
	if t == target {
		return Edit{}, model.Errorf(model.ErrInvalid, "It takes two different topics to merge.")
	}
	return Edit{
		Matter: Matter{Kind: KindMerge, Topic: t.ID}, Target: target.ID,
		Summary: fmt.Sprintf("Merged “%s” into “%s”", t.Name, target.Name),
	}, nil
}

// SetVisible shows a topic to readers or hides it, whatever training finds.
func SetVisible(t *collection.Topic, shown bool) Edit {
	return Edit{
		Matter: Matter{Kind: KindVisibility, Topic: t.ID}, Yes: shown,
		Summary: fmt.Sprintf(either(shown, "Showed “%s” to readers", "Hid “%s” from readers"), t.Name),
	}
}

// ApprovalOf is the matter of whether a topic is fine as it is.
func ApprovalOf(t *collection.Topic) Matter { return Matter{Kind: KindApproval, Topic: t.ID} }

// Approve takes a topic out of the review queue as it is.
func Approve(t *collection.Topic) Edit {
	return Edit{Matter: ApprovalOf(t), Summary: fmt.Sprintf("Marked “%s” as fine", t.Name)}
}

// LinkOf is the matter of whether a topic stands for a heading.
func LinkOf(t *collection.Topic, s *collection.Subject) Matter {
	return Matter{Kind: KindLink, Topic: t.ID, Key: s.ID}
}

// Link says that a topic stands for a heading.
func Link(t *collection.Topic, s *collection.Subject) Edit {
	return Edit{Matter: LinkOf(t, s), Heading: s.Heading, Summary: fmt.Sprintf("Linked “%s” to the heading “%s”", t.Name, s)}
}

// Block keeps each word of a text out of topics' names and word lists.
func Block(words string) ([]Edit, error) {
	return eachWord(words, KindBlock, "Blocked the word “%s”")
}

// Stop has later runs leave out each word of a text.
func Stop(words string) ([]Edit, error) {
	return eachWord(words, KindStop, "Made “%s” a stop word")
}

func eachWord(words string, kind Kind, summary string) ([]Edit, error) {
	var edits []Edit
	for w := range text.Words(words) {
		word, err := tidied(text.Fold(words[w.Start:w.End]), "word", MaxName)
		if err != nil {
			return nil, err
		}
		edits = append(edits, Edit{Matter: Matter{Kind: kind, Key: word}, Summary: fmt.Sprintf(summary, word)})
	}
	if len(edits) == 0 {
		return nil, model.Errorf(model.ErrInvalid, "Type or tick at least one word.")
	}
	return edits, nil
}

// EditionOf is the matter of whether two books are one work.
func EditionOf(a, b *collection.Book) Matter {
	pair := model.PairOf(a.ID, b.ID)
	return Matter{Kind: KindEdition, Book: pair.Low, Other: pair.High}
}

// JudgeEdition says whether two books are one work.
func JudgeEdition(a, b *collection.Book, same bool) Edit {
	verdict := either(same, "Confirmed “%s” (%s) and “%s” (%s) as one work", "Rejected the match of “%s” (%s) and “%s” (%s)")
	return Edit{Matter: EditionOf(a, b), Yes: same, Summary: fmt.Sprintf(verdict, model.Tidy(a.Title), a.Key, model.Tidy(b.Title), b.Key)}
}

// SuggestionOf is the matter of whether a book should have a heading.
func SuggestionOf(b *collection.Book, s *collection.Subject) Matter {
	return Matter{Kind: KindSuggestion, Book: b.ID, Key: s.ID}
}

// JudgeSuggestion accepts or rejects a heading that was suggested with some confidence.
func JudgeSuggestion(b *collection.Book, s *collection.Subject, confidence float32, accepted bool) Edit {
	return Edit{
		Matter: SuggestionOf(b, s), Yes: accepted, Heading: s.Heading, Confidence: confidence,
		Summary: fmt.Sprintf("%s “%s” for “%s”", either(accepted, "Accepted", "Rejected"), s, model.Tidy(b.Title)),
	}
}

// ReviewOf is the matter of whether a gap, named by its ID, has been looked into.
func ReviewOf(gap string) Matter { return Matter{Kind: KindReview, Key: gap} }

// Review marks a gap as looked into.
func Review(gap, description, note string) (Edit, error) {
	note, err := tidied(note, "note", MaxNote)
	summary := strings.TrimSuffix("Reviewed "+description+": "+note, ": ")
	return Edit{Matter: ReviewOf(gap), Text: note, Summary: summary}, err
}

// RatingOf is the matter of how good the name is that training gave a topic.
func RatingOf(t *model.Topic) Matter { return Matter{Kind: KindRating, Topic: t.ID, Key: t.Name} }

// Rate gives an opinion of the name that training gave a topic.
func Rate(t *model.Topic, rating Rating) (Edit, error) {
	if !slices.Contains(Ratings, rating) {
		return Edit{}, model.Errorf(model.ErrInvalid, "A name is rated good, fair or wrong.")
	}
	return Edit{Matter: RatingOf(t), Text: string(rating), Summary: fmt.Sprintf("Rated the name “%s” %s", t.Name, rating)}, nil
}

// Undo takes back an edit, and leaves all others as they are.
func Undo(e *Edit) (Edit, error) {
	if e.Kind == KindUndo {
		return Edit{}, model.Errorf(model.ErrInvalid, "An undoing cannot be undone. Make the edit again.")
	}
	return Edit{Matter: Matter{Kind: KindUndo}, Undoes: e.ID, Summary: "Undid: " + e.Summary}, nil
}

func either[T any](yes bool, ifYes, ifNo T) T {
	if yes {
		return ifYes
	}
	return ifNo
}
