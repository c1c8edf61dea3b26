package handlers

import (
	"net/http"
	"slices"

	"github.com/go-chi/chi/v5"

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
	accountsPerPage = 20
)

// pageOf returns the page of a list that the request asks for.
func pageOf[T any](r *request, list []T, size int) browse.List[T] {
	items, paging := web.Paginate(list, r.number("page"), size)
	return browse.List[T]{Items: items, Paging: paging, Filter: r.query("q")}
}

func (b *browsing) listTopics(w http.ResponseWriter, r *request) error {
	view := browse.Topics{Overview: b.overview(r.snapshot), Groups: r.snapshot.Groups}
	topics := b.topicIndex(r.snapshot).Find(r.query("q"))
	if i := slices.IndexFunc(view.Groups, func(g *collection.Group) bool { return g.ID == r.query("group") }); i >= 0 {
		view.Group = view.Groups[i]
		topics = slices.DeleteFunc(topics, func(t *collection.Topic) bool { return !slices.Contains(t.Groups, view.Group) })
	}
	browse.TopicOrders.Sort(topics, r.query("sort"))
	view.List = pageOf(r, topics, topicsPerPage)
	return render(w, r, view.Page())
}

func (b *browsing) listBooks(w http.ResponseWriter, r *request) error {
	books := b.bookIndex(r.snapshot).Find(r.query("q"))
	browse.BookOrders.Sort(books, r.query("sort"))
	return render(w, r, browse.BooksPage(pageOf(r, books, booksPerPage), b.overview(r.snapshot).Timeline))
}

func (b *browsing) listAuthors(w http.ResponseWriter, r *request) error {
	authors := b.authorIndex(r.snapshot).Find(r.query("q"))
	browse.AuthorOrders.Sort(authors, r.query("sort"))
	return render(w, r, browse.AuthorsPage(pageOf(r, authors, namesPerPage)))
}

func (b *browsing) showAuthor(w http.ResponseWriter, r *request) error {
	author := r.snapshot.Author(chi.URLParam(r.Request, "id"))
	if author == nil {
		return model.Errorf(model.ErrNotFound, "The library has no books by this author. Try a search for the surname.")
	}
	return render(w, r, browse.AuthorPage(author, pageOf(r, byTitle(author.Books), booksPerPage), overview.Portions(author.Books)))
}

// listSubjects lists the main terms or, once the reader filters it, all headings.
func (b *browsing) listSubjects(w http.ResponseWriter, r *request) error {
	subjects := b.subjectIndex(r.snapshot).Find(r.query("q"))
	if r.query("q") == "" {
		subjects = slices.DeleteFunc(subjects, func(s *collection.Subject) bool { return s.Parent != nil })
	}
	browse.SubjectOrders.Sort(subjects, r.query("sort"))
	return render(w, r, browse.SubjectsPage(pageOf(r, subjects, namesPerPage)))
}

func (b *browsing) showSubject(w http.ResponseWriter, r *request) error {
	subject, err := r.subject()
	if err != nil {
		return err
	}
	matches := slices.DeleteFunc(b.affinity(r.snapshot).Topics(subject, affinity.WithSubdivisions),
		func(m affinity.Match) bool { return m.Topic.Hidden })
	return render(w, r, browse.SubjectPage(subject, pageOf(r, byTitle(subject.Under), booksPerPage), matches))
}

func byTitle(books []*collection.Book) []*collection.Book { return overview.Books(books).Find("") }
