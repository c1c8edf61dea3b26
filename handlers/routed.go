package handlers

import (
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/web"
)

// Each function here finds the thing that a route names, for [with] or [about].

func routedBook(r *request) (*collection.Book, error) {
	if b := r.snapshot.Book(r.PathValue("key")); b != nil {
		return b, nil
	}
	return nil, model.Errorf(model.ErrNotFound, "The library has no such book. It may have been withdrawn: try a search for its title.")
}

var errUnreadable = model.Errorf(model.ErrNotFound, "The library does not hold a text of this book that can be read. Its own page says what there is.")

// readableBook is [routedBook] for the routes that show its text.
func readableBook(r *request) (*collection.Book, error) {
	book, err := routedBook(r)
	if err == nil && !web.Readable(book) {
		return nil, errUnreadable
	}
	return book, err
}

func routedSubject(r *request) (*collection.Subject, error) {
	if subject := r.snapshot.Subject(r.PathValue("id")); subject != nil {
		return subject, nil
	}
	return nil, model.Errorf(model.ErrNotFound, "No book in the library carries this subject heading.")
}

var errNoTopic = model.Errorf(model.ErrNotFound, "The library shows no such topic. The list of topics may have one like it.")

// routedTopic finds only the topics that readers may see.
func routedTopic(r *request) (*collection.Topic, error) {
	if t := r.visibleTopic(r.PathValue("id")); t != nil {
		return t, nil
	}
	return nil, errNoTopic
}

// visibleTopic returns the topic with an ID if readers may see it, or else nil.
func (r *request) visibleTopic(id string) *collection.Topic {
	if t := r.snapshot.Topic(topicID(id)); t != nil && !t.Hidden {
		return t
	}
	return nil
}

func topicID(text string) model.TopicID { return model.TopicID(wholeNumber(text)) }

func (s *server) routedRun(r *request) (*model.Run, error) {
	return s.lib.Store.Run(r.Context(), model.ModelID(wholeNumber(r.PathValue("id"))))
}

func (s *server) routedImport(r *request) (*model.Import, error) {
	return s.lib.Store.Import(r.Context(), model.ImportID(wholeNumber(r.PathValue("id"))))
}
