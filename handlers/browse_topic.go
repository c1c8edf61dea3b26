package handlers

import (
	"cmp"
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/overview"
	"github.com/polyshelf/polyshelf/store"
	"github.com/polyshelf/polyshelf/web"
	"github.com/polyshelf/polyshelf/web/browse"
)

const passagesShown, headingsShown = 4, 5

// withTopic finds the topic that the route's {id} names. Links to topics that
// have been merged, split or retired still lead somewhere.
func (s *server) withTopic(show func(http.ResponseWriter, *request, *collection.Topic) error) handler {
	return func(w http.ResponseWriter, r *request) error {
		id := topicID(r.PathValue("id"))
		switch t := r.snapshot.Topic(id); {
		case t == nil:
			return s.showSuccessors(w, r, id)
		case t.Hidden:
			return render(w, r, browse.FormerTopicPage("", t.Related))
		case t.ID != id:
			moved := *r.URL
			moved.Path = strings.Replace(moved.Path, "/topics/"+r.PathValue("id"), web.TopicPath(t), 1)
			return redirect(w, r, moved.RequestURI())
		default:
			return show(w, r, t)
		}
	}
}

func (s *server) showSuccessors(w http.ResponseWriter, r *request, id model.TopicID) error {
	fate, err := s.lib.Store.TopicFate(r.Context(), id)
	if errors.Is(err, model.ErrNotFound) {
		return errNoTopic
	} else if err != nil {
		return err
	}
	var successors []*collection.Topic
	for _, id := range fate.Successors {
		if t := r.snapshot.Topic(id); t != nil && !t.Hidden && !slices.Contains(successors, t) {
			successors = append(successors, t)
		}
	}
	edits := r.snapshot.Curation.Topics[id]
	name := cmp.Or(edits.Name, fate.Name)
	if edits.Visibility == model.VisibilityHidden || r.snapshot.Blocked(name) || len(successors) == 0 {
		name = "" // It may never have been fit to show.
	}
	return render(w, r, browse.FormerTopicPage(name, successors))
}

func (s *server) showTopic(w http.ResponseWriter, r *request, t *collection.Topic) (err error) {
	view := browse.Topic{
		Topic: t, Timeline: s.overview(r.snapshot).Timeline, Matches: s.affinity(r.snapshot).Leading(t, headingsShown),
		From: r.number("from"), To: r.number("to"), PickTwo: r.query("pick") != "", Linked: r.snapshot.Linked(t),
	}
	holdings := slices.DeleteFunc(slices.Clone(t.Notable), func(h *collection.Holding) bool {
		return view.To != 0 && (h.Book.Year == 0 || h.Book.Year < view.From || h.Book.Year > view.To)
	})
	browse.HoldingOrders.Sort(holdings, r.query("sort"))
	if view.Books, err = s.pageOfTellings(r, holdings); err != nil {
		return err
	}
	if view.Passages, err = s.quote(r, overview.Leading(t, passagesShown, overview.Quotability)); err != nil {
		return err
	}
	return render(w, r, view.Page())
}

func (s *server) pageOfTellings(r *request, holdings []*collection.Holding) (browse.List[browse.Telling], error) {
	page := pageOf(r, holdings, tellingsPerPage)
	tellings, err := s.readings.tellings(r, page.Items)
	return browse.List[browse.Telling]{Items: tellings, Paging: page.Paging}, err
}

// quote fetches the best page of each holding that can be read.
func (s *server) quote(r *request, holdings []*collection.Holding) ([]browse.Quotation, error) {
	var quotations []browse.Quotation
	var refs []store.PageRef
	for _, h := range holdings {
		if web.Readable(h.Book) && h.Best.Peak > 0 {
			quotations = append(quotations, browse.Quotation{Holding: h})
			refs = append(refs, store.PageRef{Book: h.Book.ID, Number: int(h.Best.Peak)})
		}
	}
	pages, err := s.lib.Store.PagesAt(r.Context(), refs)
	for i, page := range pages {
		quotations[i].Page = page
	}
	return quotations, err
}
