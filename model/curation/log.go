package curation

import (
	"cmp"
	"slices"
	"time"

	"github.com/polyshelf/polyshelf/model"
)

// Log is a run of edits with their present standing. It is never modified.
type Log struct {
	// Edits are in order of ID.
	Edits    []*Edit
	undone   map[EditID]bool
	standing map[Matter]*Edit
}

// NewLog works out the standing of edits, which must be in order of ID.
func NewLog(edits []*Edit) *Log {
	l := &Log{Edits: edits, undone: make(map[EditID]bool), standing: make(map[Matter]*Edit, len(edits))}
	for _, e := range slices.Backward(edits) {
		if e.Kind == KindUndo {
			l.undone[e.Undoes] = true
		} else if !l.undone[e.ID] && l.standing[e.Matter] == nil {
			l.standing[e.Matter] = e
		}
	}
	return l
}

// Last returns the ID of the last edit, or 0.
func (l *Log) Last() EditID {
	if len(l.Edits) == 0 {
		return 0
	}
	return l.Edits[len(l.Edits)-1].ID
}

// Edit returns the edit with an ID, or nil.
func (l *Log) Edit(id EditID) *Edit {
	if i, ok := slices.BinarySearchFunc(l.Edits, id, func(e *Edit, id EditID) int { return cmp.Compare(e.ID, id) }); ok {
		return l.Edits[i]
	}
	return nil
}

// Batch returns the edits that were made together, given the first one's ID.
func (l *Log) Batch(id EditID) []*Edit {
	var batch []*Edit
	for e := l.Edit(id); e != nil && e.Batch == id; e = l.Edit(e.ID + 1) {
		batch = append(batch, e)
	}
	return batch
}

// Undone reports whether an edit has been taken back.
func (l *Log) Undone(e *Edit) bool { return l.undone[e.ID] }

// On returns the edit that stands on a matter, or nil.
func (l *Log) On(m Matter) *Edit { return l.standing[m] }

// Standing returns the edits of some kinds that stand, oldest first.
func (l *Log) Standing(kinds ...Kind) []*Edit {
	var edits []*Edit
	for _, e := range l.Edits {
		if slices.Contains(kinds, e.Kind) && l.standing[e.Matter] == e {
			edits = append(edits, e)
		}
	}
	return edits
}

// Accepted returns the standing acceptances of suggested headings for each book,
// oldest first.
func (l *Log) Accepted() map[model.BookID][]*Edit {
	accepted := make(map[model.BookID][]*Edit)
	for _, e := range l.Standing(KindSuggestion) {
		if e.Yes {
			accepted[e.Book] = append(accepted[e.Book], e)
		}
	}
	return accepted
}

// With returns the log with a batch of edits added. It leaves out those that would
// change nothing, so a form that is sent twice counts once.
func (l *Log) With(who string, when time.Time, batch []Edit) *Log {
	type target struct {
		Matter
		undoes EditID
	}
	edits, last := slices.Clip(l.Edits), l.Last()
	seen := make(map[target]bool)
	for _, e := range batch {
		standing, at := l.On(e.Matter), target{e.Matter, e.Undoes}
		if seen[at] || l.undone[e.Undoes] || standing != nil && standing.repeats(&e) {
			continue
		}
		last++
		seen[at] = true
		e.ID, e.Batch, e.Who, e.When = last, l.Last()+1, who, when
		edits = append(edits, &e)
	}
	return NewLog(edits)
}

// Curation folds the log into its effect on what readers see.
func (l *Log) Curation() model.Curation {
	c := model.Curation{Topics: make(map[model.TopicID]model.TopicEdits), Editions: make(map[model.BookPair]bool)}
	for _, e := range l.Edits {
		switch {
		case l.Undone(e) || !slices.Contains(Shaping, e.Kind):
		case e.Kind == KindBlock:
			c.BlockedWords = append(c.BlockedWords, e.Key)
		case e.Kind == KindStop:
			c.StopWords = append(c.StopWords, e.Key)
		case e.Kind == KindEdition:
			c.Editions[model.PairOf(e.Book, e.Other)] = e.Yes
		default:
			c.Topics[e.Topic] = e.applyTo(c.Topics[e.Topic])
		}
	}
	slices.Sort(c.BlockedWords)
	slices.Sort(c.StopWords)
	return c
}

func (e *Edit) applyTo(t model.TopicEdits) model.TopicEdits {
	switch e.Kind {
	case KindName:
		if !slices.Contains(t.FormerNames, e.Was) {
			t.FormerNames = append(t.FormerNames, e.Was)
		}
		t.Name, t.FormerNames = e.Text, slices.DeleteFunc(t.FormerNames, func(name string) bool { return name == e.Text })
	case KindNote:
		t.ScopeNote = e.Text
	case KindMerge:
		t.MergedInto = e.Target
	case KindVisibility:
		t.Visibility = either(e.Yes, model.VisibilityShown, model.VisibilityHidden)
	case KindLink:
		t.Headings = append(t.Headings, e.Heading.String())
	}
	return t
}
