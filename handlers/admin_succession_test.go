package handlers_test

import (
	"net/http"
	"net/url"
	"testing"

	"github.com/polyshelf/polyshelf/handlers"
	"github.com/polyshelf/polyshelf/handlers/sitetest"
	"github.com/polyshelf/polyshelf/library/librarytest"
)

func TestEditsArePassedToSuccessors(t *testing.T) {
	t.Parallel()
	site := sitetest.Serve(t, librarytest.New(t), handlers.Config{})
	site.HoldCandidate(t)
	admin := site.Admin(t)
	settle := func(topic, successor string) *sitetest.Page {
		return admin.Post("/admin/runs/2/edits", url.Values{"topic": {topic}, "successor": {successor}})
	}
	review := admin.Open("/admin/runs/2/compare")
	expectOnPage(t, review, http.StatusOK, "#undecided h3", "(3)")
	expectOnPage(t, review, http.StatusOK, "#carried", "renamed “Our Bees”")
	for _, path := range []string{review.Path, "/admin/runs", "/admin/runs/2", "/admin/accounts"} {
		expectTablesAsCSV(t, admin, admin.Open(path))
	}
	expectOnPage(t, settle("1", "5"), http.StatusConflict, "main", "Publish run 2 first")

	admin.Post("/admin/runs/2/publish", nil)
	expectOnPage(t, admin.Open("/admin"), http.StatusOK, "main", "retired 3 topics")
	expectOnPage(t, admin.Open("/admin/runs/2/compare"), http.StatusOK, "#undecided button", "Pass to “Ships” Pass to “Boats” Leave")
	expectOnPage(t, settle("1", "99"), http.StatusNotFound, "main", "no such topic")
	expectOnPage(t, settle("1", "6"), http.StatusOK, "#undecided h3", "(2)")
	expectOnPage(t, settle("1", "5"), http.StatusConflict, "main", "need no decision")
	expectOnPage(t, settle("2", "7"), http.StatusOK, "main", "decision (1)")
	if page := settle("3", ""); page.Find("#undecided").Length() > 0 {
		t.Errorf("still undecided: %s", page.Words("#undecided"))
	}
	expectOnPage(t, admin.Open("/topics/6"), http.StatusOK, "main", "Our Sailing")
	expectOnPage(t, admin.Open("/topics/6"), http.StatusOK, "main", "A note on Sailing")
	expectOnPage(t, admin.Open("/topics/7"), http.StatusOK, "h1", "Our Baking")
	if name := admin.Open("/topics/2").Words("h1"); name != "Bread" {
		t.Errorf("the topic that gave up its edits is named %q", name)
	}

	admin.Post("/admin/runs/2/rollback", nil)
	expectOnPage(t, admin.Open("/topics/1"), http.StatusOK, "h1", "Our Sailing")
	expectOnPage(t, admin.Open("/topics/3"), http.StatusOK, "h1", "Our Kites")
}
