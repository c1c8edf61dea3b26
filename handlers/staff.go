package handlers

import (
	"net/http"

	"github.com/go-chi/chi/v5"

	"github.com/polyshelf/polyshelf/library/curating"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/affinity"
	"github.com/polyshelf/polyshelf/model/audit"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/curation"
	"github.com/polyshelf/polyshelf/model/overview"
	"github.com/polyshelf/polyshelf/web/sheet"
	"github.com/polyshelf/polyshelf/web/staff"
)

// workbench serves the librarians' pages, and keeps what they share.
type workbench struct {
	*server
	desk         *curating.Desk
	audit        func(*collection.Snapshot) *audit.Audit
	subjectIndex func(*collection.Snapshot) overview.Index[*collection.Subject]
}

// staffRoutes mounts the librarians' workbench.
func (s *server) staffRoutes(r chi.Router) {
	b := &workbench{server: s, desk: curating.NewDesk(s.lib), audit: perSnapshot(audit.New), subjectIndex: perSnapshot(overview.Subjects)}

	r.Get("/staff", b.page(b.withSuggestions(staff.Suggesting.Overview)))
	r.Get("/staff/topics", b.page(always(staff.Bench.Topics)))
	r.Get("/staff/topics/words", b.page(b.wordsPage))
	r.Get("/staff/topics/{id}", b.page(b.topicPage))
	r.Get("/staff/headings", b.page(b.headingsPage))
	r.Get("/staff/headings/{id}", b.page(headingPage))
	r.Get("/staff/gaps", b.page(gapsPage))
	r.Get("/staff/suggestions", b.page(b.withSuggestions(staff.Suggesting.Queue)))
	r.Get("/staff/suggestions/{key}", b.page(b.cataloguingPage))
	r.Get("/staff/editions", b.page(always(staff.Bench.Editions)))
	r.Get("/staff/quality", b.page(b.withSuggestions(staff.Suggesting.Quality)))
	r.Get("/staff/quality/names", b.page(always(staff.Bench.Names)))
	r.Get("/staff/log", b.page(always(staff.Bench.History)))

	r.Post("/staff/topics/{id}", s.handle(b.nameTopic))
	r.Post("/staff/edits/topics", b.edit(editTopics))
	r.Post("/staff/edits/link", b.edit(linkHeading))
	r.Post("/staff/edits/words", b.edit(editWords))
	r.Post("/staff/edits/editions", b.edit(judgeEdition))
	r.Post("/staff/edits/suggestions", b.edit(b.judgeSuggestions))
	r.Post("/staff/edits/review", b.edit(b.reviewGaps))
	r.Post("/staff/edits/ratings", b.edit(rateNames))
	r.Post("/staff/edits/undo", b.edit(undoEdits))
}

// pageMaker makes a page of the workbench.
type pageMaker func(*request, staff.Bench) (staff.Page, error)

// page sends a page or, if the URL asks for one, one of its tables as CSV.
func (b *workbench) page(makePage pageMaker) http.HandlerFunc {
	return b.handle(func(w http.ResponseWriter, r *request) error {
		bench, err := b.bench(r)
		if err != nil {
			return err
		}
		page, err := makePage(r, bench)
		if err != nil {
			return err
		}
		if id := r.query(sheet.Parameter); id != "" {
			return downloadTable(w, r, page, id)
		}
		return render(w, r, page)
	})
}

func downloadTable(w http.ResponseWriter, r *request, page staff.Page, id string) error {
	for _, table := range page.Tables {
		if table.ID == id {
			file, err := table.CSV(r.Context())
			if err != nil {
				return err
			}
			return download(w, id+".csv", "text/csv; charset=utf-8", file)
		}
	}
	return model.Errorf(model.ErrNotFound, "This page has no such table.")
}

func (b *workbench) bench(r *request) (staff.Bench, error) {
	log, err := b.desk.Log(r.Context())
	if err != nil {
		return staff.Bench{}, err
	}
	bench := staff.Bench{
		Snapshot: r.snapshot, Audit: b.audit(r.snapshot), Log: log, Done: log.Batch(curation.EditID(r.number("done"))),
		Forms: r.query("forms") == "yes", Show: r.query("show"), Filter: r.query("q"),
	}
	if r.query("scope") == "main" {
		bench.Scope = affinity.WithSubdivisions
	}
	return bench, nil
}

// always adapts a page that needs nothing but the bench.
func always(page func(staff.Bench) staff.Page) pageMaker {
	return func(_ *request, bench staff.Bench) (staff.Page, error) { return page(bench), nil }
}

// withSuggestions adapts a page that needs the latest suggestions too.
func (b *workbench) withSuggestions(page func(staff.Suggesting) staff.Page) pageMaker {
	return func(r *request, bench staff.Bench) (staff.Page, error) {
		set, current, err := b.lib.Suggestions.Latest(r.Context(), r.snapshot)
		if err != nil {
			return staff.Page{}, err
		}
		return page(staff.Suggesting{Bench: bench, Set: set, Current: current}), nil
	}
}

func (b *workbench) cataloguingPage(r *request, bench staff.Bench) (staff.Page, error) {
	book, err := r.book()
	if err != nil {
		return staff.Page{}, err
	}
	return b.withSuggestions(func(v staff.Suggesting) staff.Page { return v.Book(book) })(r, bench)
}

func (b *workbench) wordsPage(r *request, bench staff.Bench) (staff.Page, error) {
	lexicon, err := b.lib.Lexicon(r.Context(), r.snapshot)
	if lexicon == nil {
		return bench.Vocabulary(&model.Vocabulary{}), err
	}
	return bench.Vocabulary(&lexicon.Vocabulary), nil
}

func (b *workbench) topicPage(r *request, bench staff.Bench) (staff.Page, error) {
	view, err := b.topicView(r, bench)
	if err != nil {
		return staff.Page{}, err
	}
	return view.Page(), nil
}

func (b *workbench) topicView(r *request, bench staff.Bench) (view staff.Topic, err error) {
	view.Bench = bench
	if view.Topic, err = anyTopic(r.snapshot, chi.URLParam(r.Request, "id")); err == nil {
		view.Passages, err = b.quote(r, overview.Leading(view.Topic, passagesShown, overview.Quotability))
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

func (b *workbench) headingsPage(r *request, bench staff.Bench) (staff.Page, error) {
	if bench.Filter == "" {
		return bench.Headings(nil), nil
	}
	return bench.Headings(b.subjectIndex(r.snapshot).Find(bench.Filter)), nil
}

// headingPage shows a heading's topics or, for one of them, the books behind the counts.
func headingPage(r *request, bench staff.Bench) (staff.Page, error) {
	subject, err := r.subject()
	if err != nil {
		return staff.Page{}, err
	}
	if r.query("topic") == "" {
		return bench.Heading(subject), nil
	}
	topic, err := anyTopic(r.snapshot, r.query("topic"))
	if err != nil {
		return staff.Page{}, err
	}
	return bench.Cells(subject, topic), nil
}

func gapsPage(r *request, bench staff.Bench) (staff.Page, error) {
	return bench.Gaps(r.query("state") == "reviewed"), nil
}
