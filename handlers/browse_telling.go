package handlers

import (
	"net/http"
	"slices"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/telling"
	"github.com/polyshelf/polyshelf/model/text"
	"github.com/polyshelf/polyshelf/store"
	"github.com/polyshelf/polyshelf/web"
	"github.com/polyshelf/polyshelf/web/browse"
)

const usesPerPage = 20

// withHolding finds the part that the route's topic has in the route's book. If
// it has none any more, the topic's own page stands in.
func (s *server) withHolding(show func(http.ResponseWriter, *request, *collection.Holding) error) handler {
	return s.withTopic(func(w http.ResponseWriter, r *request, t *collection.Topic) error {
		book, err := routedBook(r)
		if err != nil {
			return err
		}
		if h := book.Holding(t); h != nil {
			return show(w, r, h)
		}
		return redirect(w, r, web.TopicPath(t))
	})
}

func (s *server) showShelf(w http.ResponseWriter, r *request, own *collection.Holding) error {
	reading, err := s.readings.one(r, own.Book)
	if err != nil {
		return err
	}
	holdings := slices.Clone(r.snapshot.WholeShelf(own).Books)
	browse.ShelfOrders.Sort(holdings, r.query("sort"))
	others, err := s.pageOfTellings(r, holdings)
	if err != nil {
		return err
	}
	return render(w, r, browse.ShelfPage(browse.Telling{Holding: own, Version: reading.Version(own.Topic)}, others))
}

func (s *server) compareBooks(w http.ResponseWriter, r *request, t *collection.Topic) error {
	var holdings []*collection.Holding
	for _, key := range r.URL.Query()["book"] {
		if book := r.snapshot.Book(key); book != nil && book.Holding(t) != nil {
			holdings = append(holdings, book.Holding(t))
		}
	}
	if len(holdings) != 2 || holdings[0] == holdings[1] {
		return redirect(w, r, web.With(web.TopicPath(t), "pick", "2")+"#books")
	}
	var usages [2]telling.Usage
	var err error
	for i, h := range holdings {
		if usages[i], err = s.usage(r, h); err != nil {
			return err
		}
	}
	view := browse.Comparison{Books: [2]*collection.Holding(holdings), Comparison: telling.Compare(usages)}
	view.Totals = [2]int{usages[0].Total, usages[1].Total}
	if view.Passages, err = s.quote(r, holdings); err != nil {
		return err
	}
	return render(w, r, view.Page())
}

// usage gathers a book's words for a topic, without those that are blocked.
func (s *server) usage(r *request, h *collection.Holding) (telling.Usage, error) {
	tokens, err := s.lib.Store.Tokens(r.Context(), []string{h.Book.Digest})
	if err != nil || tokens[0] == nil {
		return telling.Usage{}, err
	}
	assignments, err := s.lib.Store.Assignments(r.Context(), r.snapshot.Model.ID, h.Book.ID)
	if err != nil {
		return telling.Usage{}, err
	}
	usage := telling.Gather(tokens[0], assignments, h.Topic.Includes)
	for _, blocked := range r.snapshot.Curation.BlockedWords {
		delete(usage.Words, blocked)
	}
	return usage, nil
}

// showUses quotes the pages on which a book uses a word for a topic.
func (s *server) showUses(w http.ResponseWriter, r *request, h *collection.Holding) error {
	if !web.Readable(h.Book) {
		return errUnreadable
	}
	word := r.query("word")
	if word == "" {
		return model.Errorf(model.ErrInvalid, "The address names no word. Choose one from the book's page.")
	}
	usage, err := s.usage(r, h)
	if err != nil {
		return err
	}
	uses := pageOf(r, usage.Pages(text.Fold(word)), usesPerPage)
	refs := web.Each(uses.Items, func(use telling.PageUses) store.PageRef {
		return store.PageRef{Book: h.Book.ID, Number: use.Page}
	})
	pages, err := s.lib.Store.PagesAt(r.Context(), refs)
	if err != nil {
		return err
	}
	return render(w, r, browse.UsesPage(h, word, uses, pages))
}
