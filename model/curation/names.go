package curation

import (
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/text"
)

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
