package handlers

import (
	"net/http"
	"slices"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/affinity"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/overview"
	"github.com/polyshelf/polyshelf/web"
	"github.com/polyshelf/polyshelf/web/browse"
)

// The lengths of a page of each kind of list.
const (
	topicsPerPage   = 60
	booksPerPage    = 36
	namesPerPage    = 150
	tellingsPerPage = 20
)

// pageOf returns the page of a list that the request asks for.
func pageOf[T any](r *request, list []T, size int) browse.List[T] {
	items, paging := web.Paginate(list, r.number("page"), size)
	return browse.List[T]{Items: items, Paging: paging, Filter: r.query("q")}
}

func (s *server) listTopics(w http.ResponseWriter, r *request) error {
	view := browse.Topics{Overview: s.overview(r.snapshot), Groups: r.snapshot.Groups}
	topics := s.topicIndex(r.snapshot).Find(r.query("q"))
	if i := slices.IndexFunc(view.Groups, func(g *collection.Group) bool { return g.ID == r.query("group") }); i >= 0 {
		view.Group = view.Groups[i]
		topics = slices.DeleteFunc(topics, func(t *collection.Topic) bool { return !slices.Contains(t.Groups, view.Group) })
	}
	browse.TopicOrders.Sort(topics, r.query("sort"))
	view.List = pageOf(r, topics, topicsPerPage)
	return render(w, r, view.Page())
}

func (s *server) listBooks(w http.ResponseWriter, r *request) error {
	books := s.bookIndex(r.snapshot).Find(r.query("q"))
	browse.BookOrders.Sort(books, r.query("sort"))
	return render(w, r, browse.BooksPage(pageOf(r, books, booksPerPage), s.overview(r.snapshot).Timeline))
}

func (s *server) listAuthors(w http.ResponseWriter, r *request) error {
	authors := s.authorIndex(r.snapshot).Find(r.query("q"))
	browse.AuthorOrders.Sort(authors, r.query("sort"))
	return render(w, r, browse.AuthorsPage(pageOf(r, authors, namesPerPage)))
}

func (s *server) showAuthor(w http.ResponseWriter, r *request) error {
	author := r.snapshot.Author(r.PathValue("id"))
	if author == nil {
		return model.Errorf(model.ErrNotFound, "The library has no books by this author. Try a search for the surname.")
	}
	return render(w, r, browse.AuthorPage(author, pageOf(r, byTitle(author.Books), booksPerPage), overview.Portions(author.Books)))
}

// listSubjects lists the main terms or, once the reader filters it, all headings.
func (s *server) listSubjects(w http.ResponseWriter, r *request) error {
	subjects := s.subjectIndex(r.snapshot).Find(r.query("q"))
	if r.query("q") == "" {
		subjects = slices.DeleteFunc(subjects, func(subject *collection.Subject) bool { return subject.Parent != nil })
	}
	browse.SubjectOrders.Sort(subjects, r.query("sort"))
	return render(w, r, browse.SubjectsPage(pageOf(r, subjects, namesPerPage)))
}

func (s *server) showSubject(w http.ResponseWriter, r *request, subject *collection.Subject) error {
	matches := slices.DeleteFunc(s.affinity(r.snapshot).Topics(subject, affinity.WithSubdivisions),
		func(m affinity.Match) bool { return m.Topic.Hidden })
	return render(w, r, browse.SubjectPage(subject, pageOf(r, byTitle(subject.Under), booksPerPage), matches))
}

func byTitle(books []*collection.Book) []*collection.Book { return overview.Books(books).Find("") }
