package archiveorg_test

import (
	"crypto/md5"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/polyshelf/polyshelf/ingest/archiveorg"
)

const djvu = `<DjVuXML><BODY><OBJECT><PARAM name="PAGE" value="x_0003.djvu"/><LINE><WORD>water</WORD></LINE></OBJECT></BODY></DjVuXML>`

func book(id, checksummed, more string) string {
	return fmt.Sprintf(`{"metadata":{"identifier":%q,"title":"Rough","mediatype":"texts"},"files":[{"name":"scan 1_djvu.txt","format":"DjVuTXT"},
		{"name":"scan 1_djvu.xml","format":"Djvu XML","md5":"%x"}%s]}`, id, md5.Sum([]byte(checksummed)), more)
}

// archive is busy at first, and then answers as the Internet Archive does.
func archive(t *testing.T) string {
	replies := map[string]string{
		"/metadata/a1":                           book("a1", djvu, `,{"name":"a1_marc.xml","format":"MARC"}`),
		"/metadata/b2":                           book("b2", djvu, ""),
		"/metadata/c3":                           book("c3", "other", ""),
		"/metadata/two":                          book("two", djvu, `,{"name":"v2_djvu.xml","format":"Djvu XML"}`),
		"/metadata/dark":                         `{"is_dark":true}`,
		"/metadata/lent":                         `{"metadata":{"access-restricted-item":"true"}}`,
		"/metadata/shelf":                        `{"metadata":{"mediatype":"collection"}}`,
		"(collection:shelf) AND mediatype:texts": `{"items":[{"identifier":"a1"}],"total":1,"cursor":"next"}`,
		"(collection:shelf) AND mediatype:textsnext": `{"items":[{"identifier":"dark"},{"identifier":"b2"}],"total":2}`,
		"(canal locks) AND mediatype:texts":          `{"items":[{"identifier":"b2"}],"cursor":"next"}`,
		"(canal locks) AND mediatype:textsnext":      `{"items":[{"identifier":"b2"}],"cursor":"next"}`,
	}
	var busy atomic.Bool
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		reply := "{}"
		switch known := replies[r.URL.Path] + replies[r.FormValue("q")+r.FormValue("cursor")]; {
		case !strings.HasPrefix(r.UserAgent(), "Polyshelf/"):
			w.WriteHeader(http.StatusBadRequest)
		case !busy.Swap(true):
			w.Header().Set("Retry-After", "0")
			w.WriteHeader(http.StatusTooManyRequests)
		case strings.Contains(r.URL.Path, "gone"):
			w.WriteHeader(http.StatusGone)
		case known != "":
			reply = known
		case strings.HasSuffix(r.URL.Path, "_djvu.xml"):
			reply = djvu
		case strings.HasSuffix(r.URL.Path, "_marc.xml"):
			reply = `<record><datafield tag="245"><subfield code="a">Locks</subfield></datafield></record>`
		}
		_, _ = io.WriteString(w, reply)
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func TestFetch(t *testing.T) {
	const a, b, dark = "a1 Locks water a1/page/leaf3", "b2 Rough water b2/page/leaf3", "dark: the Archive has withdrawn it"
	const gone = ": the Archive cannot describe it: the server answered 410 Gone"
	for name, tc := range map[string]struct {
		request archiveorg.Request
		want    []string
	}{
		"collection": {archiveorg.Request{Subject: "shelf"}, []string{a, dark, b}},
		"limit":      {archiveorg.Request{Subject: "shelf", Limit: 1}, []string{a}},
		"resumed":    {archiveorg.Request{Subject: "collection:shelf", Limit: 2, Have: func(key string) bool { return key == "a1" }}, []string{dark, b}},
		"identifiers": {archiveorg.Request{Subject: "c3, lent none https://archive.org/details/b2"}, []string{
			"c3: scan 1_djvu.xml does not match its checksum",
			"lent: it is for lending only, and its text is not public", "none: the Archive has no such item", b,
		}},
		"failing items": {archiveorg.Request{Subject: "gone1 https://archive.org/details/b2 gone2 gone3 gone4 a1"}, []string{
			"gone1" + gone, b, "gone2" + gone, "gone3" + gone, "fetch from the Internet Archive: the server answered 410 Gone",
		}},
		"volumes": {archiveorg.Request{Subject: "two"}, []string{
			"two-scan-1 Rough (scan 1) water two/scan%201/page/leaf3", "two-v2 Rough (v2) water two/v2/page/leaf3",
		}},
		"volumes resumed": {archiveorg.Request{Subject: "two", Have: func(key string) bool { return key == "two-scan-1" }}, []string{
			"two-v2 Rough (v2) water two/v2/page/leaf3",
		}},
		"repeating search": {archiveorg.Request{Subject: "canal locks"}, []string{
			b, "fetch from the Internet Archive: the Archive's search keeps returning the same results, so the fetch was stopped",
		}},
	} {
		tc.request.BaseURL = archive(t)
		var got []string
		for item, err := range archiveorg.Fetch(t.Context(), tc.request) {
			line := fmt.Sprint(err)
			if err == nil {
				line = strings.Join([]string{item.Key, item.Record.Title, item.Text.Pages[0].Text, item.Text.Pages[0].ScanURL}, " ")
			}
			got = append(got, strings.ReplaceAll(line, "https://archive.org/details/", ""))
		}
		if diff := cmp.Diff(tc.want, got); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}
