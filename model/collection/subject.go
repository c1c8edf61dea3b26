package collection

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/text"
)

// Subject is a heading that some book carries, or the beginning of one.
type Subject struct {
	model.Heading
	// ID depends on the heading's words alone, so links to it last.
	ID string
	// Parent is the heading without its last subdivision, or nil.
	Parent   *Subject
	Children []*Subject
	// Books carry exactly this heading. Under adds those that subdivide it. Both
	// are in order of key.
	Books, Under []*Book

	judged sync.Once
	form   bool
}

// IsForm is [model.Heading.IsForm], which is slow, worked out once.
func (s *Subject) IsForm() bool {
	s.judged.Do(func() { s.form = s.Heading.IsForm() })
	return s.form
}

// Main returns the subject's main term.
func (s *Subject) Main() *Subject {
	for s.Parent != nil {
		s = s.Parent
	}
	return s
}

// Linked returns the subjects that librarians have linked to a topic, leaving out
// any that no book carries now.
func (s *Snapshot) Linked(t *Topic) []*Subject {
	var linked []*Subject
	for _, heading := range t.Edits.Headings {
		if subject := s.Subject(SubjectID(strings.Split(heading, " -- "))); subject != nil {
			linked = append(linked, subject)
		}
	}
	return linked
}

// SubjectID returns the [Subject.ID] of a heading's parts. Headings that differ
// only in case, accents or punctuation are one subject.
func SubjectID(parts []string) string {
	slugs := make([]string, len(parts))
	for i, part := range parts {
		slugs[i] = text.Slug(part)
	}
	return strings.Join(slugs, "--")
}

func (s *Snapshot) addSubjects() {
	s.subjectsByID = make(map[string]*Subject)
	spelt := make(map[string]*Subject)
	for _, b := range s.Books {
		for _, heading := range b.Headings {
			subject, ok := spelt[heading.String()]
			if !ok {
				subject = s.subject(heading)
				spelt[heading.String()] = subject
			}
			if subject == nil || slices.Contains(b.Subjects, subject) {
				continue
			}
			b.Subjects = append(b.Subjects, subject)
			subject.Books = append(subject.Books, b)
			for above := subject; above != nil; above = above.Parent {
				if n := len(above.Under); n == 0 || above.Under[n-1] != b {
					above.Under = append(above.Under, b)
				}
			}
		}
	}
	s.Subjects = slices.SortedFunc(maps.Values(s.subjectsByID), func(a, b *Subject) int { return cmp.Compare(a.ID, b.ID) })
	for _, subject := range s.Subjects {
		if subject.Parent != nil {
			subject.Parent.Children = append(subject.Parent.Children, subject)
		}
	}
}

// subject finds or adds a heading and its beginnings. It is nil for a heading
// without words.
func (s *Snapshot) subject(heading model.Heading) *Subject {
	id := SubjectID(heading.Parts)
	if id == "" || s.subjectsByID[id] != nil {
		return s.subjectsByID[id]
	}
	shorter := heading
	shorter.Parts = heading.Parts[:len(heading.Parts)-1]
	s.subjectsByID[id] = &Subject{Heading: heading, ID: id, Parent: s.subject(shorter)}
	return s.subjectsByID[id]
}
