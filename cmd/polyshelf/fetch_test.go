package main

import (
	"bytes"
	"compress/gzip"
	"crypto/md5"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/polyshelf/polyshelf/library/librarytest"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/store/storetest"
)

// service is a mock that has a queue of replies for each request that it expects.
// A request is known by its path, or else by a part of its query.
type service struct {
	url     string
	mu      sync.Mutex
	replies map[string][]http.HandlerFunc
}

func newService(t *testing.T) *service {
	s := &service{replies: map[string][]http.HandlerFunc{}}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		for key, queue := range s.replies {
			if len(queue) > 0 && (key == r.URL.Path || strings.Contains(r.URL.RawQuery, key)) {
				s.replies[key] = queue[1:]
				queue[0](w, r)
				return
			}
		}
		t.Errorf("%s was not expected", r.URL)
		http.NotFound(w, r)
	}))
	t.Cleanup(server.Close)
	s.url = server.URL
	return s
}

func (s *service) expect(request string, replies ...http.HandlerFunc) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.replies[request] = replies
}

func whole(body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, body) }
}

func brokenOff(body string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Length", fmt.Sprint(len(body)))
		whole(body[:len(body)/2])(w, r)
	}
}

func refused(status int) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", "0")
		w.WriteHeader(status)
	}
}

func gzipped(content string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = io.WriteString(w, content) // A buffer takes every write.
	_ = w.Close()
	return packed.String()
}

func TestFetchBooksThroughFaultsAndResume(t *testing.T) {
	t.Parallel()
	url, archive := storetest.URL(t), newService(t)
	term := newTerminal(t, url)
	fetch := []string{"fetch", "ia", "--mirror", archive.url, "subject:crafts"}
	const search = "/services/search/v1/scrape"
	results := whole(`{"items": [{"identifier": "locks"}, {"identifier": "lent"}], "total": 1, "cursor": "next"}`)
	lent := whole(`{"metadata": {"access-restricted-item": "true"}}`)
	text, index := gzipped("The écluse fills.\nThe barge rises.\n"), gzipped("[[0, 18, 0, 1], [18, 35, 1, 2]]")

	archive.expect(search, refused(http.StatusTooManyRequests), results, refused(http.StatusGone))
	archive.expect("/metadata/locks", whole(fmt.Sprintf(`{"metadata": {"identifier": "locks", "title": "Locks"}, "files": [
		{"name": "s_djvu.txt", "format": "DjVuTXT"}, {"name": "s_page_numbers.json", "format": "Page Numbers JSON"},
		{"name": "s_hocr_searchtext.txt.gz", "format": "OCR Search Text", "md5": "%x"},
		{"name": "s_hocr_pageindex.json.gz", "format": "OCR Page Index"}]}`, md5.Sum([]byte(text)))))
	archive.expect("/download/locks/s_hocr_searchtext.txt.gz", whole(gzipped("garbled")), whole(text))
	archive.expect("/download/locks/s_hocr_pageindex.json.gz", brokenOff(index), whole(index))
	archive.expect("/download/locks/s_page_numbers.json", whole(`{"pages": [{"leafNum": 0, "pageNumber": "7"}, {"leafNum": 1, "pageNumber": "8"}]}`))
	archive.expect("/metadata/lent", lent)
	stdout, stderr, status := term.try(fetch...)
	mustMatch(t, stdout, `details/lent: .*lending only`, `run it again to go on. So far: 1 added, 1 skipped.$`)
	if status != exitFailed || !strings.Contains(stderr, "410") {
		t.Errorf("status %d: %s", status, stderr)
	}

	archive.expect(search, results, whole(`{"items": [{"identifier": "bees"}]}`))
	archive.expect("/metadata/lent", lent)
	archive.expect("/metadata/bees", whole(`{"metadata": {"identifier": "bees", "title": "Bees"}, "files": [{"name": "bees_djvu.txt", "format": "DjVuTXT"}]}`))
	archive.expect("/download/bees/bees_djvu.txt", whole("The hive swarms."))
	mustMatch(t, term.run(fetch...), `^1 added, 1 unchanged, 1 skipped.$`)
	mustMatch(t, term.run("search", "hive"), `^bees\tBees`)

	pages, err := librarytest.Open(t, url).Store.Pages(t.Context(), 1, 1, 9)
	check(t, err)
	if diff := cmp.Diff([]model.Page{
		{Text: "The écluse fills.", Label: "7", ScanURL: "https://archive.org/details/locks/page/leaf0"},
		{Text: "The barge rises.", Label: "8", ScanURL: "https://archive.org/details/locks/page/leaf1"},
	}, pages); diff != "" {
		t.Error(diff)
	}
}

func TestFetchRecordsThroughFaultsAndResume(t *testing.T) {
	t.Parallel()
	term, server := newTerminal(t, storetest.URL(t)), newService(t)
	term.run("import", folderOf(t, map[string]string{"b2.txt": "The lock fills."}))
	reply := func(body string) string {
		return `<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/"><responseDate>2020-05-06T07:08:09Z</responseDate>` + body + `</OAI-PMH>`
	}
	page := func(number, title, token string) string {
		return reply(fmt.Sprintf(`<ListRecords><record><header><identifier>oai:example.org:%s</identifier></header><metadata>
			<record xmlns="http://www.loc.gov/MARC21/slim"><controlfield tag="001">%[1]s</controlfield>
			<datafield tag="245"><subfield code="a">%s</subfield></datafield></record>
			</metadata></record><resumptionToken>%s</resumptionToken></ListRecords>`, number, title, token))
	}
	formats := whole(reply(`<ListMetadataFormats><metadataFormat><metadataPrefix>marc21</metadataPrefix></metadataFormat></ListMetadataFormats>`))

	server.expect("verb=ListMetadataFormats", formats)
	server.expect("metadataPrefix=marc21", refused(http.StatusServiceUnavailable), whole(page("b1", "Bees", "next")))
	server.expect("resumptionToken=next", refused(http.StatusGone))
	stdout, _, _ := term.try("fetch", "oai", server.url)
	mustMatch(t, stdout, `So far: 1 waiting for a text.$`)

	server.expect("resumptionToken=next", brokenOff(page("b2", "Canals", "")), whole(page("b2", "Canals", "")))
	mustMatch(t, term.run("fetch", "oai", server.url), `^1 updated.$`)
	mustMatch(t, term.run("search", "lock"), `^b2\tCanals`)

	server.expect("verb=ListMetadataFormats", formats)
	server.expect("verb=Identify", whole(reply("")))
	server.expect("from=2020-05-06", whole(page("b2", "On canals", "")))
	mustMatch(t, term.run("fetch", "oai", server.url), `^1 updated.$`)
}
