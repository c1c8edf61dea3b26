package handlers_test

import (
	"bytes"
	"context"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/polyshelf/polyshelf/handlers"
	"github.com/polyshelf/polyshelf/handlers/sitetest"
	"github.com/polyshelf/polyshelf/library/librarytest"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/store/storetest"
)

// importDesk is an admin at a site whose background work another process does.
type importDesk struct {
	*sitetest.Client
	t    *testing.T
	site *sitetest.Site
}

func newImportDesk(t *testing.T) importDesk {
	t.Helper()
	t.Parallel()
	database := storetest.URL(t)
	site := sitetest.Serve(t, librarytest.Open(t, database), handlers.Config{})
	other := librarytest.Open(t, database)
	ctx, stop := context.WithCancel(t.Context())
	var working sync.WaitGroup
	working.Go(func() {
		if err := other.Jobs.Work(ctx); err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(func() { stop(); working.Wait() })
	return importDesk{site.Admin(t), t, site}
}

// uploadForm returns a form of files, given as names and contents in turn.
func uploadForm(dryRun bool, files ...string) (mediaType string, body *bytes.Buffer) {
	body = new(bytes.Buffer)
	form := multipart.NewWriter(body)
	for i := 0; i < len(files); i += 2 {
		file, _ := form.CreateFormFile("files", files[i]) // A buffer takes every write.
		_, _ = file.Write([]byte(files[i+1]))
	}
	if dryRun {
		_ = form.WriteField("dry-run", "on")
	}
	_ = form.Close()
	return form.FormDataContentType(), body
}

func (d importDesk) upload(dryRun bool, files ...string) *sitetest.Page {
	mediaType, body := uploadForm(dryRun, files...)
	return d.Send(http.MethodPost, "/admin/imports/upload", mediaType, body)
}

// finish reloads an import's page until the import has ended.
func (d importDesk) finish(page *sitetest.Page) *sitetest.Page {
	d.t.Helper()
	for deadline := time.Now().Add(sitetest.Patience); page.Find("progress").Length() > 0; page = d.Open(page.Path) {
		if time.Sleep(20 * time.Millisecond); time.Now().After(deadline) {
			d.t.Fatal("the import did not end")
		}
	}
	return page
}

func (d importDesk) expect(got []string, want ...string) {
	d.t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		d.t.Errorf("(-want +got)\n%s", diff)
	}
}

func TestUploadAfterADryRun(t *testing.T) {
	d := newImportDesk(t)
	long := strings.Repeat("The keeper lifts the frame and looks for the queen.\n\n", 30_000) // Several pieces.
	report := d.finish(d.upload(true,
		"bees.txt", long, "bees.txt", "Another book altogether, about canals and their locks.",
		"../../empty.txt", "", "list.csv", "id,title\nbees,<b>Bees</b>\nlost,A lost book\n"))
	outcomes := []string{"skipped", "added", "added", "paired", "waiting"}
	d.expect(report.Texts("tbody .badge"), outcomes...)
	d.expect(d.Open(report.Path+"?show=skipped").Texts("tbody td"), "skipped", "empty.txt", "", "the file is empty")
	d.expect(d.Open("/admin/books").Texts("tbody a"))

	report = d.finish(d.Post(report.Path+"/run", nil))
	d.expect(report.Texts("tbody .badge"), outcomes...)
	d.expect(d.Open("/admin/books").Texts("tbody a"), "<b>Bees</b>", "bees")
	d.expect(d.Open("/admin/imports/unmatched").Texts("tbody td"), "lost", "A lost book", "list.csv")
	if entry, err := d.site.Library.Store.Entry(t.Context(), "bees"); err != nil || entry.Words != 300_000 {
		t.Errorf("the long book did not arrive whole: %+v, %v", entry, err)
	}

	d.expect(d.finish(d.upload(false, "bees.txt", long)).Texts("tbody .badge"), "unchanged")
	d.expect(d.Open("/admin/imports").Texts("tbody .badge"), "Imported", "Imported")

	for _, page := range []*sitetest.Page{report, d.Open("/admin/books"), d.Open("/admin/imports/unmatched"), d.upload(false)} {
		expectTablesAsCSV(t, d.Client, page)
	}
	d.expect(readCSV(t, d.Open(report.Path+"?show=skipped&csv=outcomes"))[1], "skipped", "empty.txt", "", "", "the file is empty")
}

func TestHarvestAfterADryRun(t *testing.T) {
	d := newImportDesk(t)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<OAI-PMH><ListRecords><record><header><identifier>oai:example.org:1</identifier></header><metadata>
			<dc xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>Bees</dc:title></dc></metadata></record></ListRecords></OAI-PMH>`)
	}))
	defer server.Close()
	report := d.finish(d.Post("/admin/imports/fetch", url.Values{"origin": {"oai"}, "subject": {server.URL}, "dry-run": {"on"}}))
	d.expect(report.Texts("tbody .badge"), "waiting")
	d.expect(d.Open("/admin/imports/unmatched").Texts("tbody td"))
	d.finish(d.Post(report.Path+"/run", nil))
	d.expect(d.Open("/admin/imports/unmatched").Texts("tbody td:nth-child(2)"), "Bees")
}

func TestImportFormsRefuseClearly(t *testing.T) {
	d := newImportDesk(t)
	mediaType, body := uploadForm(false, "bees.txt", strings.Repeat("honey ", 100))
	body.Truncate(body.Len() - 200)
	for message, page := range map[string]*sitetest.Page{
		"at least one file": d.upload(false),
		"cannot be named":   d.upload(false, "..", "text"),
		"broke off":         d.Send(http.MethodPost, "/admin/imports/upload", mediaType, body),
		"in figures":        d.Post("/admin/imports/fetch", url.Values{"origin": {"ia"}, "subject": {"bees"}, "limit": {"many"}}),
		"https://":          d.Post("/admin/imports/fetch", url.Values{"origin": {"oai"}, "subject": {"not an address"}}),
	} {
		if page.Status != http.StatusUnprocessableEntity || !strings.Contains(page.Words("[role=alert]"), message) {
			t.Errorf("want %q, got status %d: %s", message, page.Status, page.Words("[role=alert]"))
		}
	}
	d.expect(d.Open("/admin/imports").Texts("tbody tr"))
}

func TestCorrectAndWithdraw(t *testing.T) {
	d := newImportDesk(t)
	ctx, s, reader := t.Context(), d.site.Library.Store, d.site.Reader(t)
	person := model.Heading{Parts: []string{"Huber", "Biography"}, Kind: model.HeadingPerson, Thesaurus: model.LCSH}
	storetest.PutBook(t, s, "bees", model.Record{Title: "Bess", Year: 1806, Authors: []string{"Nobody"}, Headings: []model.Heading{person}}, "hive")

	form := url.Values{"title": {"Bees"}, "year": {"soon"}, "language": {"French"}, "headings": {"Huber -- Biography\r\nBees--Behaviour"}}
	refused := d.Post("/admin/books/bees", form)
	if typed, _ := refused.Find("[name=title]").Attr("value"); refused.Status != http.StatusUnprocessableEntity || typed != "Bees" {
		t.Errorf("a bad year gave status %d and the title %q", refused.Status, typed)
	}
	form.Set("year", "1806")
	d.Post("/admin/books/bees", form)

	// The year was not corrected, so it follows the catalogue.
	book := storetest.PutBook(t, s, "bees", model.Record{Title: "Besses", Year: 1814, Authors: []string{"Nobody"}}, "hive")
	want := model.Record{Title: "Bees", Year: 1814, Language: "fr", Authors: []string{}, Headings: []model.Heading{
		person, {Parts: []string{"Bees", "Behaviour"}, Kind: model.HeadingTopic},
	}}
	if got, err := s.Record(ctx, book.ID); err != nil || !cmp.Equal(got, want) {
		t.Errorf("the record is %+v, %v", got, err)
	}

	d.Post("/admin/books/bees/withdraw", nil)
	if status := reader.Get("/books/bees").Status; status != http.StatusNotFound {
		t.Errorf("a withdrawn book has status %d", status)
	}
	d.expect(d.Open("/admin/books?show=withdrawn&q=BEE").Texts("tbody a"), "Bees")
	d.Post("/admin/books/bees/reinstate", nil)
	d.Post("/admin/books/bees/revert", nil)
	d.expect(reader.Open("/books/bees").Texts("h1"), "Besses")

	history := d.Open("/admin/books/bees")
	expectTablesAsCSV(t, d.Client, history)
	d.expect(history.Texts("tbody td:nth-child(2)"), slices.Repeat([]string{"admin"}, 4)...)
	d.expect(history.Texts("tbody td:nth-child(3)")[1:], "Reinstated the book.", "Withdrew the book.",
		"Changed the title from “Bess” to “Bees”. Changed the authors from “Nobody” to none. Changed the language from none to “fr”. "+
			"Changed the headings from “Huber -- Biography” to “Huber -- Biography; Bees -- Behaviour”.")
}
