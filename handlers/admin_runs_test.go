package handlers_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/polyshelf/polyshelf/handlers"
	"github.com/polyshelf/polyshelf/handlers/sitetest"
	"github.com/polyshelf/polyshelf/library/librarytest"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/store/storetest"
	"github.com/polyshelf/polyshelf/web"
)

func TestStartFollowAndCancelARun(t *testing.T) {
	t.Parallel()
	site := sitetest.Sample(t)
	admin := site.Admin(t)
	expectOnPage(t, admin.Open("/admin"), http.StatusOK, "#training", "Readers see the model of run 1")
	expectOnPage(t, admin.Open("/admin/runs?seed=3&workers=1"), http.StatusOK, "#estimate", "With 1 worker")

	for problem, form := range map[string]url.Values{
		"seed":         {"seed": {"-1"}},
		"worker limit": {"seed": {"1"}, "workers": {"many"}},
		"method":       {"seed": {"1"}, "method": {"lsa"}},
	} {
		page := admin.Post("/admin/runs", form)
		expectOnPage(t, page, http.StatusUnprocessableEntity, "[role=alert]", problem)
		if seed, _ := page.Find("input[name=seed]").Attr("value"); seed != form.Get("seed") {
			t.Errorf("the seed became %q", seed)
		}
	}

	form := url.Values{"seed": {" 2 "}, "detail": {"fine"}, "workers": {"1"}}
	page := admin.Post("/admin/runs", form)
	expectOnPage(t, page, http.StatusOK, "main", "fine detail, seed 2")
	expectOnPage(t, page, http.StatusOK, ".run-progress", "stage 1 of")
	const refresh = "meta[http-equiv=refresh]"
	if paused := admin.Follow(page, "a:contains('Pause')"); page.Find(refresh).Length() != 1 || paused.Find(refresh).Length() != 0 {
		t.Error("the page should refresh until it is paused")
	}
	expectOnPage(t, admin.Post("/admin/runs", form), http.StatusConflict, "[role=alert]", "run 2 is still in progress")
	expectOnPage(t, admin.Post("/admin/runs/2/publish", nil), http.StatusConflict, "main", "no model")
	expectOnPage(t, admin.Post("/admin/runs/2/preview", nil), http.StatusConflict, "main", "no model")
	expectOnPage(t, admin.Post("/admin/runs/2/cancel", nil), http.StatusOK, "main", "was cancelled")
	expectOnPage(t, admin.Open("/admin/runs?page=99"), http.StatusOK, "#history .badge", "Cancelled Live")
	expectOnPage(t, admin.Open("/admin/runs/1"), http.StatusOK, "#convergence", "Round")
	for _, path := range []string{"/admin/runs/3", "/admin/runs/x", "/admin/runs/99999999999999999999/compare"} {
		expectOnPage(t, admin.Get(path), http.StatusNotFound, "main", "run")
	}
}

func TestReviewPreviewPublishAndRollBack(t *testing.T) {
	t.Parallel()
	site := sitetest.Sample(t)
	admin, lib := site.Admin(t), site.Library
	var links []string
	saveLinks := func() {
		snapshot, err := lib.Snapshot(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		for _, topic := range snapshot.Topics {
			if !topic.Hidden {
				links = append(links, web.TopicPath(topic))
			}
		}
	}
	saveLinks()
	id := storetest.PutModel(t, lib.Store, &model.Model{
		Topics:      []model.Topic{{ID: 901, Name: "Ships <b>"}, {ID: 902, Name: "Boats"}, {ID: 903, Name: "Kites"}},
		Successions: []model.Succession{{Topic: 1, Successors: []model.TopicID{901, 902}}},
	})
	if id != 2 {
		t.Fatalf("got model %d", id)
	}

	review := admin.Follow(admin.Open("/admin"), "a:contains('Review it')")
	expectOnPage(t, review, http.StatusOK, "#split", "Ships <b> Boats")
	expectOnPage(t, review, http.StatusOK, "#new", "Kites")

	admin.Post("/admin/runs/2/preview", nil)
	expectOnPage(t, admin.Open("/admin/runs"), http.StatusOK, "main", "You are previewing")
	expectOnPage(t, admin.Open("/topics/903"), http.StatusOK, ".banner", "Readers do not see these topics yet")
	if page := site.Reader(t).Get("/topics/903"); page.Status != http.StatusNotFound {
		t.Errorf("a reader got status %d for an unpublished topic", page.Status)
	}

	expectOnPage(t, admin.Post("/admin/runs/2/publish", nil), http.StatusOK, "main", "Readers see this model")
	expectOnPage(t, admin.Open("/admin/runs/2/compare"), http.StatusOK, "h1", "What run 2 changed")
	expectOnPage(t, admin.Open("/topics/1"), http.StatusOK, "main", "Boats")
	saveLinks()
	for _, link := range links {
		admin.Open(link)
	}

	page := admin.Post("/admin/runs/2/rollback", nil)
	expectOnPage(t, page, http.StatusOK, "main", "Readers see the model of run 1")
	if strings.Contains(page.Body, "previewing") {
		t.Error("the preview outlasted publishing")
	}
	expectOnPage(t, admin.Post("/admin/runs/2/rollback", nil), http.StatusConflict, "main", "not the live model")
	for _, link := range links {
		admin.Open(link)
	}
}

func TestScheduleOfAnEmptyLibrary(t *testing.T) {
	t.Parallel()
	admin := sitetest.Serve(t, librarytest.New(t), handlers.Config{BasePath: "/library"}).Admin(t)
	expectOnPage(t, admin.Open("/library/admin/runs"), http.StatusOK, "main", "nothing to learn from")
	form := url.Values{"frequency": {"weekly"}, "weekday": {"3"}, "hour": {"4"}}
	page := admin.Post("/library/admin/schedule", form)
	expectOnPage(t, page, http.StatusOK, "#schedule [selected]", "Every week Wednesday 04:00")
	expectOnPage(t, page, http.StatusOK, "#schedule", "held for review")
	form.Set("hour", "24")
	expectOnPage(t, admin.Post("/library/admin/schedule", form), http.StatusBadRequest, "main", "hour")
}
