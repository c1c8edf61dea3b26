package curation

import (
	"cmp"
	"slices"
	"time"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/text"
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
		seen[at], e.ID, e.Batch, e.Who, e.When = true, last, l.Last()+1, who, when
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
		if t.Visibility = model.VisibilityHidden; e.Yes {
			t.Visibility = model.VisibilityShown
		}
	case KindLink:
		t.Headings = append(t.Headings, e.Heading.String())
	}
	return t
}

// CheckNames refuses a curation that would give two of a snapshot's visible topics
// one name, or put a blocked word in a name. Faults that the snapshot has already
// are let through, so that they never stand in the way of other work.
func CheckNames(s *collection.Snapshot, next model.Curation) error {
	after := collection.New(collection.Contents{Model: s.Model, Curation: next})
	before := Namesakes(s)
	for _, t := range after.Topics {
		// In a snapshot a learned name gives way to a librarian's. An edit must not
		// rename another topic like that.
		for _, holder := range before[text.Slug(t.Edits.Name)] {
			now := after.Topic(holder.ID)
			gaveWay := now.ID == holder.ID && now.Name != holder.Name && now.Edits.Name == "" && holder.Edits.Name == ""
			if gaveWay && now != t && !t.Hidden && !now.Hidden {
				return errNameTaken(holder.Name)
			}
		}
		if after.Blocked(t.Edits.Name) && !s.Blocked(s.Curation.Topics[t.ID].Name) {
			return model.Errorf(model.ErrConflict, "The name “%s”, given by a librarian, would hold a blocked word. Choose another name for it first.", t.Name)
		}
	}
	for key, topics := range Namesakes(after) {
		if len(topics) > max(1, len(before[key])) {
			return errNameTaken(topics[0].Name)
		}
	}
	return nil
}

func errNameTaken(name string) error {
	return model.Errorf(model.ErrConflict, "Readers would see two topics called “%s”. Give one another name, or merge them.", name)
}

// Namesakes groups the visible topics by name, whatever its case, accents and
// punctuation. The keys are slugs.
func Namesakes(s *collection.Snapshot) map[string][]*collection.Topic {
	named := make(map[string][]*collection.Topic, len(s.Topics))
	for _, t := range s.Topics {
		if !t.Hidden {
			key := text.Slug(t.Name)
			named[key] = append(named[key], t)
		}
	}
	return named
}
