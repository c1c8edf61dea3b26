package curation

import (
	"fmt"
	"slices"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
)

// SuccessionOf is the matter of where a topic's edits belong in a model that has split,
// merged or retired it.
func SuccessionOf(id model.ModelID, topic model.TopicID) Matter {
	return ReviewOf(fmt.Sprintf("succession-%d-%d", id, topic))
}

// Leave settles that an earlier topic's edits pass to none of its successors.
func Leave(s *collection.Snapshot, from *model.Topic) Edit {
	return Edit{
		Matter:  SuccessionOf(s.Model.ID, from.ID),
		Summary: fmt.Sprintf("Left the edits of “%s” where they were", from.Name),
	}
}

// PassOn gives an earlier topic's edits to a successor. If the earlier topic is still
// live it loses them. If not it keeps them too, so that a rollback finds them.
func PassOn(s *collection.Snapshot, log *Log, from *model.Topic, to *collection.Topic) []Edit {
	settled := Leave(s, from)
	if from.ID == to.ID {
		return []Edit{settled}
	}
	settled.Summary = fmt.Sprintf("Passed the edits of “%s” on to “%s”", from.Name, to.Name)
	edits := []Edit{settled}
	live := slices.ContainsFunc(s.Model.Topics, func(t model.Topic) bool { return t.ID == from.ID })
	for _, e := range log.Edits {
		if e.Topic != from.ID || log.Undone(e) || !slices.Contains(Shaping, e.Kind) {
			continue
		}
		if live {
			undo, _ := Undo(e) // Only an undoing cannot be undone.
			edits = append(edits, undo)
		}
		if log.On(e.Matter) != e || e.Kind == KindMerge && (s.Topic(e.Target) == nil || s.Topic(e.Target) == to) {
			continue
		}
		passed := *e
		passed.Topic, passed.Summary = to.ID, fmt.Sprintf("Passed on to “%s”: %s", to.Name, e.Summary)
		if e.Kind == KindName {
			passed.Was = to.Name
		}
		edits = append(edits, passed)
	}
	return edits
}
