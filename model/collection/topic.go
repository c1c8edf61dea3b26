package collection

import (
	"slices"
	"strings"
	"sync"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/naming"
	"github.com/polyshelf/polyshelf/model/text"
)

// Topic is a learned topic as librarians have left it.
type Topic struct {
	ID model.TopicID
	// Index is its position in [Snapshot.Topics].
	Index int
	// Name and Words are as shown: renamed, and without blocked words.
	Name   string
	Words  []model.WordWeight
	Hidden bool
	// Learned is the topic as training left it, and Edits what was changed since.
	Learned *model.Topic
	Edits   model.TopicEdits
	// Merged lists the topics that were merged into this one.
	Merged []model.TopicID
	// Related lists the nearest visible topics, nearest first.
	Related []*Topic
	Groups  []*Group
	// Holdings are the books that have any of it, in descending order of share. Notable
	// are those of them that are listed and counted: see [Holding.Notable].
	Holdings, Notable []*Holding
	// Tokens totals all its holdings, and Pages the notable ones.
	Tokens, Pages int

	stocked sync.Once
	stored  stock
}

// Group gathers related topics under a name.
type Group struct {
	// ID is the name's slug.
	ID     string
	Name   string
	Topics []*Topic
}

// Includes reports whether id names this topic or one merged into it.
func (t *Topic) Includes(id model.TopicID) bool { return id == t.ID || slices.Contains(t.Merged, id) }

// Blocked reports whether a word or phrase holds a word that librarians have blocked.
func (s *Snapshot) Blocked(phrase string) bool {
	if len(s.Curation.BlockedWords) == 0 {
		return false
	}
	for w := range text.Words(phrase) {
		if slices.Contains(s.Curation.BlockedWords, text.Fold(phrase[w.Start:w.End])) {
			return true
		}
	}
	return false
}

func (s *Snapshot) addTopics() {
	s.topicsByID = make(map[model.TopicID]*Topic, len(s.Model.Topics))
	all := make([]*Topic, len(s.Model.Topics))
	for i := range s.Model.Topics {
		all[i] = s.curate(&s.Model.Topics[i])
		s.topicsByID[all[i].ID] = all[i]
	}
	targets := make([]*Topic, len(all))
	for i, t := range all {
		targets[i] = s.mergeTarget(t)
	}
	for i, t := range all {
		if target := targets[i]; target != t {
			target.Merged = append(target.Merged, t.ID)
			s.topicsByID[t.ID] = target
			continue
		}
		t.Index = len(s.Topics)
		s.Topics = append(s.Topics, t)
	}
	for _, t := range s.Topics {
		t.Related = slices.DeleteFunc(s.visible(t.Learned.Related), func(r *Topic) bool { return r == t })
	}
	s.replaceUnfitNames()
}

func (s *Snapshot) curate(learned *model.Topic) *Topic {
	edits := s.Curation.Topics[learned.ID]
	t := &Topic{ID: learned.ID, Name: learned.Name, Words: learned.Words, Learned: learned, Edits: edits}
	t.Hidden = edits.Visibility == model.VisibilityHidden ||
		edits.Visibility == model.VisibilityAuto && learned.Flaw != model.FlawNone
	if edits.Name != "" {
		t.Name = edits.Name
	}
	if len(s.Curation.BlockedWords) > 0 {
		t.Words = slices.DeleteFunc(slices.Clone(t.Words), func(w model.WordWeight) bool { return s.Blocked(w.Word) })
	}
	return t
}

// mergeTarget follows a topic's merges to the last one that this model has. A
// circle of merges has no effect.
func (s *Snapshot) mergeTarget(t *Topic) *Topic {
	target := t
	for range len(s.Curation.Topics) + 1 {
		next := s.topicsByID[target.Edits.MergedInto]
		if next == nil {
			return target
		}
		target = next
	}
	return t
}

// replaceUnfitNames gives its best free name to each topic whose learned name holds
// a blocked word, or has been given to a visible topic by a librarian.
func (s *Snapshot) replaceUnfitNames() {
	given := make(map[string]bool)
	for _, t := range s.Topics {
		if t.Edits.Name != "" && !t.Hidden {
			given[text.Slug(t.Name)] = true
		}
	}
	var unfit []*Topic
	register := make(naming.Register)
	for _, t := range s.Topics {
		if t.Edits.Name == "" && (s.Blocked(t.Name) || given[text.Slug(t.Name)]) {
			unfit = append(unfit, t)
		} else {
			register.Claim([]string{t.Name})
		}
	}
	for _, t := range unfit {
		t.Name = register.Claim(s.otherNames(t))
	}
}

// otherNames returns a topic's candidate names that hold no blocked word, and last a
// list of its first words.
func (s *Snapshot) otherNames(t *Topic) []string {
	const listed = 3
	names := slices.DeleteFunc(slices.Clone(t.Learned.Candidates), s.Blocked)
	var words []string
	for _, w := range t.Words {
		if len(words) < listed && !naming.IsSlur(text.Fold(w.Word)) {
			words = append(words, w.Word)
		}
	}
	if words == nil {
		return names
	}
	return append(names, strings.Join(words, ", "))
}

// visible resolves IDs to distinct topics that readers see.
func (s *Snapshot) visible(ids []model.TopicID) []*Topic {
	var topics []*Topic
	for _, id := range ids {
		if t := s.topicsByID[id]; t != nil && !t.Hidden && !slices.Contains(topics, t) {
			topics = append(topics, t)
		}
	}
	return topics
}

func (s *Snapshot) addGroups() {
	for _, learned := range s.Model.Groups {
		g := &Group{Name: learned.Name, Topics: s.visible(learned.Topics)}
		if len(g.Topics) == 0 {
			continue
		}
		if s.Blocked(g.Name) {
			g.Name = g.Topics[0].Name
		}
		g.ID = text.Slug(g.Name)
		for _, t := range g.Topics {
			t.Groups = append(t.Groups, g)
		}
		s.Groups = append(s.Groups, g)
	}
}
