// Package collection joins the catalogue, one model and the librarians' edits
// into the view that readers browse. A [Snapshot] never changes, so whatever is
// built from one cannot mix two models.
package collection

import "github.com/polyshelf/polyshelf/model"

// Contents is what a [Snapshot] is made from. None of it is modified.
type Contents struct {
	// Books are the books that have not been withdrawn.
	Books []model.Book
	// Model is nil until the library has been trained.
	Model *model.Model
	// Placements of absent books, or of texts that have changed since, are ignored.
	Placements []model.Placement
	Curation   model.Curation
}

// Snapshot is the library at one moment. Neither it nor anything that it points
// to may be modified.
type Snapshot struct {
	// Model is nil until the library has been trained.
	Model    *model.Model
	Curation model.Curation
	// Books are in order of key.
	Books []*Book
	// Topics are in order of ID. They include hidden topics, but not those merged
	// into others.
	Topics []*Topic
	// Groups hold visible topics only.
	Groups []*Group
	// Subjects and Authors are in alphabetical order.
	Subjects []*Subject
	Authors  []*Author

	booksByID    map[model.BookID]*Book
	booksByKey   map[string]*Book
	topicsByID   map[model.TopicID]*Topic
	subjectsByID map[string]*Subject
	authorsByID  map[string]*Author
}

// New builds a snapshot.
func New(c Contents) *Snapshot {
	s := &Snapshot{Model: c.Model, Curation: c.Curation}
	s.addBooks(c.Books)
	s.addSubjects()
	s.addAuthors()
	if c.Model != nil {
		s.addTopics()
		s.addGroups()
		s.place(c.Placements)
	}
	s.groupWorks()
	s.measureCrowding()
	return s
}

// Book returns the book with a key, or nil.
func (s *Snapshot) Book(key string) *Book { return s.booksByKey[key] }

// BookByID returns the book with an ID, or nil.
func (s *Snapshot) BookByID(id model.BookID) *Book { return s.booksByID[id] }

// Topic returns the topic with an ID, the one that it was merged into, or nil.
func (s *Snapshot) Topic(id model.TopicID) *Topic { return s.topicsByID[id] }

// Subject returns the subject with an ID, or nil.
func (s *Snapshot) Subject(id string) *Subject { return s.subjectsByID[id] }

// Author returns the author with an ID, or nil.
func (s *Snapshot) Author(id string) *Author { return s.authorsByID[id] }
