package handlers

import (
	"cmp"
	"net/http"
	"slices"

	"github.com/go-chi/chi/v5"

	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/query"
	"github.com/polyshelf/polyshelf/search"
	"github.com/polyshelf/polyshelf/web"
	"github.com/polyshelf/polyshelf/web/searching"
)

// matchesPerPage is how many pages of a book one page of its matches quotes.
const matchesPerPage = 20

// searchRoutes mounts the search of the library and of one book.
func (s *server) searchRoutes(r chi.Router) {
	r.Get("/search", s.handle(with(s.searcher, showResults)))
	r.Get("/search/senses", s.handle(with(s.searcher, showSenses)))
	r.Get("/search/suggestions", s.handle(with(s.searcher, suggestQueries)))
	r.Get("/books/{key}/search", s.handle(with(s.searcher, showMatches)))
	r.Get("/books/{key}/search/{step:next|previous}", s.handle(with(s.searcher, stepToMatch)))
}

// searcher returns the searcher of the request's snapshot.
func (s *server) searcher(r *request) (*search.Searcher, error) {
	return s.lib.Searcher(r.Context(), r.snapshot)
}

func showResults(w http.ResponseWriter, r *request, searcher *search.Searcher) error {
	asked := query.ParseRequest(r.URL.Query())
	if asked.Text == "" && !asked.Narrowed() {
		return render(w, r, searching.Start())
	}
	results, err := searcher.Search(r.Context(), asked)
	if err != nil {
		return err
	}
	return render(w, r, searching.Results(asked, results))
}

func showSenses(w http.ResponseWriter, r *request, searcher *search.Searcher) error {
	words := r.query("q")
	if words == "" {
		return redirect(w, r, "/search")
	}
	senses, err := searcher.Senses(r.Context(), words)
	if err != nil {
		return err
	}
	return render(w, r, searching.Senses(words, senses))
}

func suggestQueries(w http.ResponseWriter, r *request, searcher *search.Searcher) error {
	found, err := searcher.Suggest(r.Context(), r.query("q"))
	if err != nil {
		return err
	}
	return sendJSON(w, http.StatusOK, searching.Suggestions(r.Context(), found))
}

// matchesIn searches the book that the route names.
func matchesIn(r *request, searcher *search.Searcher) (b *collection.Book, hits []query.PageHit, together bool, err error) {
	if b, err = routedBook(r); err == nil {
		hits, together, err = searcher.Inside(r.Context(), b, query.Parse(r.query("q")))
	}
	return b, hits, together, err
}

func showMatches(w http.ResponseWriter, r *request, searcher *search.Searcher) error {
	b, hits, together, err := matchesIn(r, searcher)
	if err != nil {
		return err
	}
	if r.query("sort") == searching.BestFirst {
		slices.SortStableFunc(hits, func(a, b query.PageHit) int { return cmp.Compare(b.Score, a.Score) })
	}
	matches := searching.Matches{Book: b, Words: r.query("q"), Together: together}
	hits, matches.Paging = web.Paginate(hits, r.number("page"), matchesPerPage)
	if matches.Excerpts, err = searcher.Excerpts(r.Context(), b, matches.Words, hits); err != nil {
		return err
	}
	return render(w, r, searching.Inside(matches))
}

// stepToMatch leads from a page of a book to the next or previous one that matches,
// going round at the ends.
func stepToMatch(w http.ResponseWriter, r *request, searcher *search.Searcher) error {
	b, hits, _, err := matchesIn(r, searcher)
	if err != nil {
		return err
	}
	if len(hits) == 0 || !web.Readable(b) {
		return redirect(w, r, web.InsidePath(b, r.query("q")))
	}
	at, matching := slices.BinarySearchFunc(hits, r.number("page"), func(hit query.PageHit, page int) int { return cmp.Compare(hit.Page, page) })
	switch {
	case r.PathValue("step") == "previous":
		at += len(hits) - 1
	case matching:
		at++
	}
	return redirect(w, r, web.MatchPath(b, hits[at%len(hits)].Page, r.query("q")))
}
