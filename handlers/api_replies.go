package handlers

import (
	"context"
	"slices"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/query"
	"github.com/polyshelf/polyshelf/search"
	"github.com/polyshelf/polyshelf/web/api"
	"github.com/polyshelf/polyshelf/web/browse"
)

func (s *server) apiLibrary(r *request) (api.Library, error) {
	return api.NewLibrary(r.Context(), r.snapshot, s.overview(r.snapshot)), nil
}

func (s *server) apiBooks(r *request) (api.List[api.Book], error) {
	books := s.bookIndex(r.snapshot).Find(r.query("q"))
	browse.BookOrders.Sort(books, r.query("sort"))
	return apiList(r, books, api.NewBook)
}

func (s *server) apiBook(r *request, book *collection.Book) (none api.FullBook, err error) {
	record, err := s.record(r, book)
	if err != nil {
		return none, err
	}
	reading, err := s.readings.one(r, book)
	if err != nil {
		return none, err
	}
	return api.NewFullBook(r.Context(), book, record, reading), nil
}

func (s *server) apiPages(r *request, book *collection.Book) (none api.List[api.Page], err error) {
	paging, number, end, err := r.window(book.Pages)
	if err != nil {
		return none, err
	}
	pages, err := s.lib.Store.Pages(r.Context(), book.ID, number+1, end)
	if err != nil {
		return none, err
	}
	reading, err := s.readings.one(r, book)
	if err != nil {
		return none, err
	}
	return api.NewList(r.Context(), pages, paging, func(ctx context.Context, page model.Page) api.Page {
		number++
		return api.NewPage(ctx, book, number, page, reading)
	}), nil
}

func (s *server) apiPage(r *request, book *collection.Book) (none api.Page, err error) {
	number, page, err := s.page(r, book)
	if err != nil {
		return none, err
	}
	reading, err := s.readings.one(r, book)
	if err != nil {
		return none, err
	}
	return api.NewPage(r.Context(), book, number, page, reading), nil
}

func apiShelves(r *request, book *collection.Book) (api.List[api.Shelf], error) {
	return apiList(r, r.snapshot.Shelves(book), api.NewShelf)
}

func apiShelf(r *request, book *collection.Book) (none api.List[api.Holding], err error) {
	topic, err := routedTopic(r)
	if err != nil {
		return none, err
	}
	own := book.Holding(topic)
	if own == nil {
		return none, model.Errorf(model.ErrNotFound, "This book does not have that topic.")
	}
	return apiList(r, r.snapshot.WholeShelf(own).Books, api.NewHolding)
}

func apiRelated(r *request, book *collection.Book) (api.List[api.Neighbour], error) {
	return apiList(r, r.snapshot.Related(book, maxPerPage), api.NewNeighbour)
}

func (s *server) apiTopics(r *request) (api.List[api.ListedTopic], error) {
	topics := s.topicIndex(r.snapshot).Find(r.query("q"))
	browse.TopicOrders.Sort(topics, r.query("sort"))
	return apiList(r, topics, api.NewListedTopic)
}

func (s *server) apiTopic(r *request, topic *collection.Topic) (api.FullTopic, error) {
	return api.NewFullTopic(r.Context(), topic, r.snapshot, s.affinity(r.snapshot)), nil
}

func apiTopicBooks(r *request, topic *collection.Topic) (api.List[api.Holding], error) {
	holdings := slices.Clone(topic.Notable)
	browse.HoldingOrders.Sort(holdings, r.query("sort"))
	return apiList(r, holdings, api.NewHolding)
}

func apiGroups(r *request) (api.List[api.Group], error) {
	return apiList(r, r.snapshot.Groups, api.NewGroup)
}

func (s *server) apiSubjects(r *request) (api.List[api.Subject], error) {
	return apiList(r, s.subjectIndex(r.snapshot).Find(r.query("q")), api.NewSubject)
}

func (s *server) apiSubject(r *request, subject *collection.Subject) (api.FullSubject, error) {
	return api.NewFullSubject(r.Context(), subject, s.affinity(r.snapshot)), nil
}

func apiSubjectBooks(r *request, subject *collection.Subject) (api.List[api.Book], error) {
	return apiList(r, subject.Under, api.NewBook)
}

func apiSearch(r *request, searcher *search.Searcher) (none api.Results, err error) {
	page, err := r.askedPage()
	if err != nil {
		return none, err
	}
	results, err := searcher.Search(r.Context(), query.ParseRequest(r.URL.Query()))
	if err != nil {
		return none, err
	}
	return api.NewResults(r.Context(), page, results), nil
}

func apiMatches(r *request, searcher *search.Searcher) (none api.List[api.Excerpt], err error) {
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
