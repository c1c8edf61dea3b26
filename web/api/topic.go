package api

import (
	"context"
	"slices"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/affinity"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/web"
)

// matchesShown is the most headings of a topic, or topics of a heading, in a reply.
const matchesShown = 10

// Topic is a topic as other replies refer to it.
type Topic struct {
	ID   model.TopicID `json:"id"`
	Name string        `json:"name"`
	URL  string        `json:"url"`
}

// NewTopic describes a topic in brief.
func NewTopic(ctx context.Context, t *collection.Topic) Topic {
	return Topic{t.ID, t.Name, web.AbsoluteURL(ctx, web.TopicPath(t))}
}

// ListedTopic is a topic as the list of topics shows it.
type ListedTopic struct {
	Topic
	ScopeNote string `json:"scope_note,omitempty"`
	Words     []word `json:"words"`
	Books     int    `json:"books"`
	Pages     int    `json:"pages"`
}

type word struct {
	Word   string  `json:"word"`
	Weight float32 `json:"weight"`
}

// NewListedTopic describes a topic with its words and its size.
func NewListedTopic(ctx context.Context, t *collection.Topic) ListedTopic {
	words := each(ctx, t.Words, func(_ context.Context, w model.WordWeight) word { return word(w) })
	return ListedTopic{NewTopic(ctx, t), t.Edits.ScopeNote, words, len(t.Notable), t.Pages}
}

// FullTopic is a topic with its ties to other topics and to the catalogue.
type FullTopic struct {
	ListedTopic
	Groups  []string  `json:"groups"`
	Related []Topic   `json:"related"`
	Linked  []Subject `json:"linked_subjects"`
	Matches []match   `json:"matches"`
}

// NewFullTopic describes a topic in full.
func NewFullTopic(ctx context.Context, t *collection.Topic, s *collection.Snapshot, table *affinity.Table) FullTopic {
	return FullTopic{
		ListedTopic: NewListedTopic(ctx, t),
		Groups:      each(ctx, t.Groups, func(_ context.Context, g *collection.Group) string { return g.ID }),
		Related:     each(ctx, t.Related, NewTopic),
		Linked:      each(ctx, s.Linked(t), NewSubject),
		Matches:     each(ctx, table.Leading(t, matchesShown), newMatch),
	}
}

// Group is a group of topics.
type Group struct {
	ID     string  `json:"id"`
	Name   string  `json:"name"`
	Topics []Topic `json:"topics"`
}

// NewGroup describes a group.
func NewGroup(ctx context.Context, g *collection.Group) Group {
	return Group{g.ID, g.Name, each(ctx, g.Topics, NewTopic)}
}

// Subject is a subject heading.
type Subject struct {
	ID        string            `json:"id"`
	Parts     []string          `json:"parts"`
	Kind      model.HeadingKind `json:"kind,omitempty"`
	Thesaurus string            `json:"thesaurus,omitempty"`
	Books     int               `json:"books"`
	URL       string            `json:"url"`
}

// NewSubject describes a subject in brief.
func NewSubject(ctx context.Context, s *collection.Subject) Subject {
	return Subject{s.ID, s.Parts, s.Kind, s.Thesaurus, len(s.Under), web.AbsoluteURL(ctx, web.SubjectPath(s))}
}

// FullSubject is a subject with its subdivisions and its topics.
type FullSubject struct {
	Subject
	Parent   string    `json:"parent,omitempty"`
	Children []Subject `json:"children"`
	Matches  []match   `json:"matches"`
}

// NewFullSubject describes a subject in full.
func NewFullSubject(ctx context.Context, s *collection.Subject, table *affinity.Table) FullSubject {
	matches := slices.DeleteFunc(table.Topics(s, affinity.WithSubdivisions), func(m affinity.Match) bool { return m.Topic.Hidden })
	full := FullSubject{
		Subject: NewSubject(ctx, s), Children: each(ctx, s.Children, NewSubject),
		Matches: each(ctx, web.First(matches, matchesShown), newMatch),
	}
	if s.Parent != nil {
		full.Parent = s.Parent.ID
	}
	return full
}

// match is a topic and a heading that go together, with the counts that show it.
type match struct {
	Topic       Topic   `json:"topic"`
	Subject     Subject `json:"subject"`
	Information float64 `json:"information"`
	Both        int     `json:"both"`
	SubjectOnly int     `json:"subject_only"`
	TopicOnly   int     `json:"topic_only"`
	Neither     int     `json:"neither"`
}

func newMatch(ctx context.Context, m affinity.Match) match {
	return match{NewTopic(ctx, m.Topic), NewSubject(ctx, m.Subject), m.Score, m.Both, m.HeadingOnly, m.TopicOnly, m.Neither}
}
