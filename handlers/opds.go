package handlers

import (
	"net/http"
	"time"

	"github.com/go-chi/chi/v5"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/query"
	"github.com/polyshelf/polyshelf/search"
	"github.com/polyshelf/polyshelf/web"
	"github.com/polyshelf/polyshelf/web/browse"
	"github.com/polyshelf/polyshelf/web/opds"
)

const entriesPerPage = 50

// opdsFeeds serves the OPDS catalogue. It lists only the books that can be downloaded.
type opdsFeeds struct {
	*server
	// firstSeen stands for when a snapshot was made. Nothing in it is newer.
	firstSeen func(*collection.Snapshot) time.Time
}

// opdsRoutes mounts the catalogue for reading apps, and the description of its search.
func (s *server) opdsRoutes(r chi.Router) {
	o := &opdsFeeds{s, perSnapshot(func(*collection.Snapshot) time.Time { return time.Now() })}
	r.Get(opds.Root, o.serve(o.start))
	r.Get(opds.GroupsPath, o.serve(o.groups))
	r.Get(opds.GroupsPath+"/{id}", o.serve(o.group))
	r.Get(opds.TopicsPath, o.serve(o.topics))
	r.Get(opds.TopicsPath+"/{id}", o.serve(about(routedTopic, o.topic)))
	r.Get(opds.BooksPath, o.serve(o.books))
	r.Get(opds.SearchPath, o.serve(about(s.searcher, o.results)))
	r.Get(opds.OpenSearchPath, s.handle(func(w http.ResponseWriter, r *request) error {
		return sendXML(w, opds.OpenSearchType, opds.NewOpenSearch(r.Context()))
	}))
}

func (o *opdsFeeds) serve(makeFeed func(*request) (*opds.Feed, error)) http.HandlerFunc {
	return o.handle(func(w http.ResponseWriter, r *request) error {
		feed, err := makeFeed(r)
		if err != nil {
			return err
		}
		return sendXML(w, feed.Kind, feed)
	})
}

func (o *opdsFeeds) start(r *request) (*opds.Feed, error) {
	return o.menu(r, o.config.Name, opds.Start(r.snapshot)), nil
}

func (o *opdsFeeds) groups(r *request) (*opds.Feed, error) {
	return o.menu(r, "Topics by group", opds.Groups(r.snapshot.Groups)), nil
}

func (o *opdsFeeds) group(r *request) (*opds.Feed, error) {
	for _, g := range r.snapshot.Groups {
		if g.ID == r.PathValue("id") {
			return o.menu(r, g.Name, opds.Topics(g.Topics)), nil
		}
	}
	return nil, model.Errorf(model.ErrNotFound, "The library has no such group of topics.")
}

func (o *opdsFeeds) topics(r *request) (*opds.Feed, error) {
	return o.menu(r, "All topics", opds.Topics(o.topicIndex(r.snapshot).Find(""))), nil
}

func (o *opdsFeeds) topic(r *request, t *collection.Topic) (*opds.Feed, error) {
	books := web.Each(t.Notable, func(h *collection.Holding) *collection.Book { return h.Book })
	return o.shelf(r, opds.Page{Title: t.Name, Subtitle: opds.TopicSummary(t)}, books)
}

func (o *opdsFeeds) books(r *request) (*opds.Feed, error) {
	books := o.bookIndex(r.snapshot).Find("")
	browse.BookOrders.Sort(books, r.query("sort"))
	return o.shelf(r, opds.Page{Title: "Books"}, books)
}

func (o *opdsFeeds) results(r *request, searcher *search.Searcher) (*opds.Feed, error) {
	results, err := searcher.Search(r.Context(), query.ParseRequest(r.URL.Query()))
	if err != nil {
		return nil, err
	}
	books := web.Each(results.Hits, func(hit query.Hit) *collection.Book { return hit.Book })
	paging := web.Paging{Page: max(results.Page, 1), Size: query.PageSize, Total: results.Total}
	return o.withRecords(r, opds.Page{Title: "Search: " + r.query("q"), Paging: paging}, web.Where(books, web.Readable))
}

func (o *opdsFeeds) menu(r *request, title string, choices []opds.Choice) *opds.Feed {
	choices, paging := web.Paginate(choices, r.number("page"), entriesPerPage)
	return opds.Page{Title: title, Updated: o.firstSeen(r.snapshot), Paging: paging}.Menu(r.Context(), choices)
}

func (o *opdsFeeds) shelf(r *request, page opds.Page, books []*collection.Book) (*opds.Feed, error) {
	books, page.Paging = web.Paginate(web.Where(books, web.Readable), r.number("page"), entriesPerPage)
	return o.withRecords(r, page, books)
}

func (o *opdsFeeds) withRecords(r *request, page opds.Page, books []*collection.Book) (*opds.Feed, error) {
	ids := web.Each(books, func(b *collection.Book) model.BookID { return b.ID })
	records, err := o.lib.Store.Records(r.Context(), ids)
	if err != nil {
		return nil, err
	}
	page.Updated = o.firstSeen(r.snapshot)
	return page.Books(r.Context(), books, records), nil
}
