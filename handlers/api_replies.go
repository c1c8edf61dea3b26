package handlers

import (
	"context"
	"slices"

	"github.com/go-chi/chi/v5"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/query"
	"github.com/polyshelf/polyshelf/web/api"
	"github.com/polyshelf/polyshelf/web/browse"
)

// apiList describes the page of a list that the request asks for.
func apiList[T, U any](r *request, list []T, describe func(context.Context, T) U) (api.List[U], error) {
	paging, start, end, err := r.window(len(list))
	if err != nil {
		return api.List[U]{}, err
	}
	return api.NewList(r.Context(), list[start:end], paging, describe), nil
}

// shownTopic returns the topic that the route's {id} names, if readers may see it.
func (r *request) shownTopic() (*collection.Topic, error) {
	if t := r.visibleTopic(chi.URLParam(r.Request, "id")); t != nil {
		return t, nil
	}
	return nil, errNoTopic
}

func (b *browsing) apiLibrary(r *request) (api.Library, error) {
	return api.NewLibrary(r.Context(), r.snapshot, b.overview(r.snapshot)), nil
}

func (b *browsing) apiBooks(r *request) (api.List[api.Book], error) {
	books := b.bookIndex(r.snapshot).Find(r.query("q"))
	browse.BookOrders.Sort(books, r.query("sort"))
	return apiList(r, books, api.NewBook)
}

func (b *browsing) apiBook(r *request) (none api.FullBook, err error) {
	book, err := r.book()
	if err != nil {
		return none, err
	}
	record, err := b.lib.Store.Record(r.Context(), book.ID)
	if err != nil {
		return none, err
	}
	reading, err := b.readings.one(r, book)
	if err != nil {
		return none, err
	}
	return api.NewFullBook(r.Context(), book, &record, reading), nil
}

func (b *browsing) apiPages(r *request) (none api.List[api.Page], err error) {
	book, err := r.readableBook()
	if err != nil {
		return none, err
	}
	paging, number, end, err := r.window(book.Pages)
	if err != nil {
		return none, err
	}
	pages, err := b.lib.Store.Pages(r.Context(), book.ID, number+1, end)
	if err != nil {
		return none, err
	}
	reading, err := b.readings.one(r, book)
	if err != nil {
		return none, err
	}
	return api.NewList(r.Context(), pages, paging, func(ctx context.Context, page model.Page) api.Page {
		number++
		return api.NewPage(ctx, book, number, page, reading)
	}), nil
}

func (b *browsing) apiPage(r *request) (none api.Page, err error) {
	book, err := r.readableBook()
	if err != nil {
		return none, err
	}
	number, page, err := b.page(r, book)
	if err != nil {
		return none, err
	}
	reading, err := b.readings.one(r, book)
	if err != nil {
		return none, err
	}
	return api.NewPage(r.Context(), book, number, page, reading), nil
}

func apiShelves(r *request) (none api.List[api.Shelf], err error) {
	book, err := r.book()
	if err != nil {
		return none, err
	}
	return apiList(r, r.snapshot.Shelves(book), api.NewShelf)
}

func apiShelf(r *request) (none api.List[api.Holding], err error) {
	book, err := r.book()
	if err != nil {
		return none, err
	}
	topic, err := r.shownTopic()
	if err != nil {
		return none, err
	}
	own := book.Holding(topic)
	if own == nil {
		return none, model.Errorf(model.ErrNotFound, "This book does not have that topic.")
	}
	return apiList(r, r.snapshot.WholeShelf(own).Books, api.NewHolding)
}

func apiRelated(r *request) (none api.List[api.Neighbour], err error) {
	book, err := r.book()
	if err != nil {
		return none, err
	}
	return apiList(r, r.snapshot.Related(book, maxPerPage), api.NewNeighbour)
}

func (b *browsing) apiTopics(r *request) (api.List[api.ListedTopic], error) {
	topics := b.topicIndex(r.snapshot).Find(r.query("q"))
	browse.TopicOrders.Sort(topics, r.query("sort"))
	return apiList(r, topics, api.NewListedTopic)
}

func (b *browsing) apiTopic(r *request) (none api.FullTopic, err error) {
	topic, err := r.shownTopic()
	if err != nil {
		return none, err
	}
	return api.NewFullTopic(r.Context(), topic, r.snapshot, b.affinity(r.snapshot)), nil
}

func apiTopicBooks(r *request) (none api.List[api.Holding], err error) {
	topic, err := r.shownTopic()
	if err != nil {
		return none, err
	}
	holdings := slices.Clone(topic.Notable)
	browse.HoldingOrders.Sort(holdings, r.query("sort"))
	return apiList(r, holdings, api.NewHolding)
}

func apiGroups(r *request) (api.List[api.Group], error) {
	return apiList(r, r.snapshot.Groups, api.NewGroup)
}

func (b *browsing) apiSubjects(r *request) (api.List[api.Subject], error) {
	return apiList(r, b.subjectIndex(r.snapshot).Find(r.query("q")), api.NewSubject)
}

func (b *browsing) apiSubject(r *request) (none api.FullSubject, err error) {
	subject, err := r.subject()
	if err != nil {
		return none, err
	}
	return api.NewFullSubject(r.Context(), subject, b.affinity(r.snapshot)), nil
}

func apiSubjectBooks(r *request) (none api.List[api.Book], err error) {
	subject, err := r.subject()
	if err != nil {
		return none, err
	}
	return apiList(r, subject.Under, api.NewBook)
}

// search answers the search that a request's URL holds.
func (s *server) search(r *request) (*query.Results, error) {
	searcher, err := s.lib.Searcher(r.Context(), r.snapshot)
	if err != nil {
		return nil, err
	}
	return searcher.Search(r.Context(), query.ParseRequest(r.URL.Query()))
}

func (s *server) apiSearch(r *request) (none api.Results, err error) {
	page, err := r.askedPage()
	if err != nil {
		return none, err
	}
	results, err := s.search(r)
	if err != nil {
		return none, err
	}
	return api.NewResults(r.Context(), page, results), nil
}

func (s *server) apiMatches(r *request) (none api.List[api.Excerpt], err error) {
	searcher, err := s.lib.Searcher(r.Context(), r.snapshot)
	if err != nil {
		return none, err
	}
	book, hits, _, err := matchesIn(r, searcher)
	if err != nil {
		return none, err
	}
	paging, start, end, err := r.window(len(hits))
	if err != nil {
		return none, err
	}
	excerpts, err := searcher.Excerpts(r.Context(), book, r.query("q"), hits[start:end])
	return api.NewList(r.Context(), excerpts, paging, api.ExcerptsOf(book)), err
}
