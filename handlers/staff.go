package handlers

import (
	"net/http"

	"github.com/go-chi/chi/v5"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/affinity"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/curation"
	"github.com/polyshelf/polyshelf/model/overview"
	"github.com/polyshelf/polyshelf/web/sheet"
	"github.com/polyshelf/polyshelf/web/staff"
)

// staffRoutes mounts the librarians' workbench.
func (s *server) staffRoutes(r chi.Router) {
	r.Get("/staff", s.staffPage(s.withSuggestions(staff.Suggesting.Overview)))
	r.Get("/staff/topics", s.staffPage(always(staff.Bench.Topics)))
	r.Get("/staff/topics/words", s.staffPage(s.wordsPage))
	r.Get("/staff/topics/{id}", s.staffPage(s.topicPage))
	r.Get("/staff/headings", s.staffPage(s.headingsPage))
	r.Get("/staff/headings/{id}", s.staffPage(headingPage))
	r.Get("/staff/gaps", s.staffPage(gapsPage))
	r.Get("/staff/suggestions", s.staffPage(s.withSuggestions(staff.Suggesting.Queue)))
	r.Get("/staff/suggestions/{key}", s.staffPage(s.bookSuggestionsPage))
	r.Get("/staff/editions", s.staffPage(always(staff.Bench.Editions)))
	r.Get("/staff/quality", s.staffPage(s.withSuggestions(staff.Suggesting.Quality)))
	r.Get("/staff/quality/names", s.staffPage(always(staff.Bench.Names)))
	r.Get("/staff/log", s.staffPage(always(staff.Bench.History)))

	r.Post("/staff/topics/{id}", s.handle(s.nameTopic))
	r.Post("/staff/edits/topics", s.edit(editTopics))
	r.Post("/staff/edits/link", s.edit(linkHeading))
	r.Post("/staff/edits/words", s.edit(editWords))
	r.Post("/staff/edits/editions", s.edit(judgeEdition))
	r.Post("/staff/edits/suggestions", s.edit(s.judgeSuggestions))
	r.Post("/staff/edits/review", s.edit(s.reviewGaps))
	r.Post("/staff/edits/ratings", s.edit(rateNames))
	r.Post("/staff/edits/undo", s.edit(undoEdits))
}

// pageMaker makes a page of the workbench.
type pageMaker func(*request, staff.Bench) (sheet.Page, error)

// staffPage gives a page its bench, and sends it.
func (s *server) staffPage(makePage pageMaker) http.HandlerFunc {
	return s.handle(func(w http.ResponseWriter, r *request) error {
		bench, err := s.bench(r)
		if err != nil {
			return err
		}
		page, err := makePage(r, bench)
		if err != nil {
			return err
		}
		return renderTables(w, r, http.StatusOK, page)
	})
}

func (s *server) bench(r *request) (staff.Bench, error) {
	log, err := s.desk.Log(r.Context())
	if err != nil {
		return staff.Bench{}, err
	}
	bench := staff.Bench{
		Snapshot: r.snapshot, Audit: s.audit(r.snapshot), Log: log, Done: log.Batch(curation.EditID(r.number("done"))),
		Forms: r.query("forms") == "yes", Show: r.query("show"), Filter: r.query("q"),
	}
	if r.query("scope") == "main" {
		bench.Scope = affinity.WithSubdivisions
	}
	return bench, nil
}

// always adapts a page that needs nothing but the bench.
func always(page func(staff.Bench) sheet.Page) pageMaker {
	return func(_ *request, bench staff.Bench) (sheet.Page, error) { return page(bench), nil }
}

// withSuggestions adapts a page that needs the latest suggestions too.
func (s *server) withSuggestions(page func(staff.Suggesting) sheet.Page) pageMaker {
	return func(r *request, bench staff.Bench) (sheet.Page, error) {
		set, current, err := s.lib.Suggestions.Latest(r.Context(), r.snapshot)
		if err != nil {
			return sheet.Page{}, err
		}
		return page(staff.Suggesting{Bench: bench, Set: set, Current: current}), nil
	}
}

func (s *server) bookSuggestionsPage(r *request, bench staff.Bench) (sheet.Page, error) {
	book, err := routedBook(r)
	if err != nil {
		return sheet.Page{}, err
	}
	return s.withSuggestions(func(v staff.Suggesting) sheet.Page { return v.Book(book) })(r, bench)
}

func (s *server) wordsPage(r *request, bench staff.Bench) (sheet.Page, error) {
	lexicon, err := s.lib.Lexicon(r.Context(), r.snapshot)
	if lexicon == nil {
		return bench.Vocabulary(&model.Vocabulary{}), err
	}
	return bench.Vocabulary(&lexicon.Vocabulary), nil
}

func (s *server) topicPage(r *request, bench staff.Bench) (sheet.Page, error) {
	view, err := s.topicView(r, bench)
	if err != nil {
		return sheet.Page{}, err
	}
	return view.Page(), nil
}

func (s *server) topicView(r *request, bench staff.Bench) (view staff.Topic, err error) {
	view.Bench = bench
	if view.Topic, err = anyTopic(r.snapshot, r.PathValue("id")); err == nil {
		view.Passages, err = s.quote(r, overview.Leading(view.Topic, passagesShown, overview.Quotability))
	}
	return view, err
}

// anyTopic returns the topic with an ID, or the one that it was merged into, whether
// or not readers see it.
func anyTopic(s *collection.Snapshot, id string) (*collection.Topic, error) {
	if t := s.Topic(topicID(id)); t != nil {
		return t, nil
	}
	return nil, model.Errorf(model.ErrNotFound, "The published model has no such topic. A retraining may have retired it.")
}

func (s *server) headingsPage(r *request, bench staff.Bench) (sheet.Page, error) {
	if bench.Filter == "" {
		return bench.Headings(nil), nil
	}
	return bench.Headings(s.subjectIndex(r.snapshot).Find(bench.Filter)), nil
}

// headingPage shows a heading's topics or, for one of them, the books behind the counts.
func headingPage(r *request, bench staff.Bench) (sheet.Page, error) {
	subject, err := routedSubject(r)
	if err != nil {
		return sheet.Page{}, err
	}
	if r.query("topic") == "" {
		return bench.Heading(subject), nil
	}
	topic, err := anyTopic(r.snapshot, r.query("topic"))
	if err != nil {
		return sheet.Page{}, err
	}
	return bench.Cells(subject, topic), nil
}

func gapsPage(r *request, bench staff.Bench) (sheet.Page, error) {
	return bench.Gaps(r.query("state") == "reviewed"), nil
}
