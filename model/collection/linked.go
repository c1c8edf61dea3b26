package collection

import (
	"strings"
)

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
