//go:build unix

package main

import (
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httptrace"
	"net/http/httputil"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/polyshelf/polyshelf/handlers/sitetest"
	"github.com/polyshelf/polyshelf/library/librarytest"
	"github.com/polyshelf/polyshelf/store/storetest"
)

// siteAt is a served library, with a way into its database.
func siteAt(t *testing.T, address, database string) *sitetest.Site {
	return &sitetest.Site{URL: address, Library: librarytest.Open(t, database)}
}

// firstTopic returns the path of the first topic to which a page links, if there is one.
func firstTopic(page *sitetest.Page) string {
	return page.Find(`main a[href*="/topics/"]:not([href*="/books/"])`).AttrOr("href", "")
}

func TestInstallBehindAProxy(t *testing.T) {
	t.Parallel()
	proxy := httptest.NewUnstartedServer(nil)
	defer proxy.Close()
	address, public := freeAddress(t), "http://"+proxy.Listener.Addr().String()+"/library"
	proxy.Config.Handler = http.StripPrefix("/library", &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(&url.URL{Scheme: "http", Host: address})
		r.SetXForwarded()
	}})
	proxy.Start()

	term := terminal{t, []string{"POLYSHELF_DATA=" + storetest.Dir(t)}}
	serve, link := term.await(`^  (http://.*/setup.*)`, "serve", "--sample", "--listen", address, "--public-url", public, "--name", "Harbour Library")
	defer func() { _, _ = serve.Process.Signal(syscall.SIGTERM), serve.Wait() }()
	site := &sitetest.Site{URL: proxy.URL}
	admin, setup := site.Reader(t), strings.TrimPrefix(link, proxy.URL)
	token, _ := admin.Open(setup).Find("[name=token]").Attr("value")
	form := url.Values{"token": {token}, "name": {"office"}, "password": {sitetest.Password}, "again": {sitetest.Password}}
	mustMatch(t, admin.Post("/library/setup", form).Path, `^/library/admin$`)
	mustMatch(t, site.Reader(t).Get(setup).Words("main"), `has been used`)

	form.Set("name", "desk")
	form.Set("role", "librarian")
	admin.Post("/library/admin/accounts", form)
	mustMatch(t, site.Reader(t).Post("/library/login", form).Path, `^/library/staff$`)
	mustMatch(t, term.run("user", "list"), `^desk +librarian +1 `, `^office +admin +1 `)

	eventually(t, "the topics", func() bool { return firstTopic(admin.Get("/library/books/panama")) != "" })
	admin.Open(firstTopic(admin.Open("/library/books/panama")))
	mustMatch(t, admin.Open("/library/").Words(".wordmark"), `^Harbour Library$`)
	mustMatch(t, admin.Open("/library/books/panama/citation.ris").Body, regexp.QuoteMeta(public+"/books/panama"))
	links := regexp.MustCompile(`(?:(?:href|src|action|template)="|<loc>)((?:/|http://127)[^"<]*)`)
	for _, path := range []string{
		"/", "/topics", "/books/panama", "/books/panama/pages/2", "/search?q=canal", "/login", "/admin/runs", "/admin/accounts",
		"/staff", "/opds", "/sitemap.xml",
	} {
		found := links.FindAllStringSubmatch(admin.Open("/library"+path).Body, -1)
		for _, link := range found {
			if !strings.HasPrefix(strings.TrimPrefix(link[1], proxy.URL), "/library/") {
				t.Errorf("%s links to %s", path, link[1])
			}
		}
		if len(found) == 0 {
			t.Errorf("%s has no links", path)
		}
	}
}

// freeAddress returns an address at which nothing was listening a moment ago.
func freeAddress(t *testing.T) string {
	server := httptest.NewUnstartedServer(nil)
	check(t, server.Listener.Close())
	return server.Listener.Addr().String()
}

func TestRetrainInOpeningHours(t *testing.T) {
	t.Parallel()
	database := librarytest.SampleURL(t)
	term := newTerminal(t, database)
	term.run(append([]string{"import"}, sampleInShards(t)...)...) // A long book keeps a run going meanwhile.
	live := term.exportedModel()
	serve, address := term.serve()
	site := siteAt(t, address, database)
	admin, form := site.Admin(t), url.Values{"seed": {"2"}, "workers": {"1"}}
	mustMatch(t, admin.Open("/admin/runs?"+form.Encode()).Words("#estimate"), `With 1 worker`, `memory`)

	run := admin.Post("/admin/runs", form).Path
	mustMatch(t, admin.Post("/admin/runs", form).Words("[role=alert]"), `still in progress`)
	mustMatch(t, admin.Post(run+"/cancel", nil).Words("main"), `was cancelled`)

	run = admin.Post("/admin/runs", form).Path
	eventually(t, "the second stage", func() bool {
		site.Reader(t).Open("/books/panama")
		return !strings.Contains(strings.ToLower(admin.Open(run).Words(".run-progress")), "stage 1 of")
	})
	_, _ = serve.Process.Kill(), serve.Wait()
	if active, err := site.Library.Store.ActiveRun(t.Context()); active == nil {
		t.Fatalf("no run was interrupted: %v", err)
	}
	_, site.URL = term.serve()
	eventually(t, "the run to finish", func() bool { return strings.Contains(admin.Open("/admin").Body, "Review it") })
	if string(term.exportedModel()) != string(live) {
		t.Error("the live model has changed")
	}
}

func TestRoutineCare(t *testing.T) {
	t.Parallel()
	database := librarytest.SampleURL(t)
	term := newTerminal(t, database)
	_, address := term.serve()
	site := siteAt(t, address, database)
	admin, librarian, reader := site.Admin(t), site.Librarian(t), site.Reader(t)

	term.run("import", folderOf(t, map[string]string{"miscellany.txt": booklet(t, 3)[:4000] + "\f" + booklet(t, 9)[:4000] + " zymurgy"}))
	mustMatch(t, reader.Open("/search?q=zymurgy").Body, `/books/miscellany`)
	topic := firstTopic(reader.Open("/books/miscellany"))
	mustMatch(t, reader.Open(topic).Body, `/books/miscellany`)

	shelf := firstTopic(reader.Open("/books/panama"))
	places := []string{"/search?q=canal", "/books", shelf, "/opds/search?q=panama", "/api/v1/books"}
	for _, c := range []*sitetest.Client{reader, librarian} {
		if page := c.Post("/admin/books/panama/withdraw", nil); page.Status != http.StatusForbidden {
			t.Errorf("a withdrawal without the right to it gave status %d", page.Status)
		}
	}
	for _, path := range places {
		mustMatch(t, reader.Open(path).Body, `/books/panama`)
	}
	admin.Post("/admin/books/panama/withdraw", nil)
	for _, path := range append(places, "/books/egypt", "/books/orleans", "/books/china", "/") {
		if strings.Contains(reader.Open(path).Body, "/books/panama") {
			t.Errorf("%s still has the withdrawn book", path)
		}
	}

	librarian.Post("/staff"+topic, url.Values{"name": {"A name of our own"}})
	file, elsewhere := filepath.Join(t.TempDir(), "library.backup"), storetest.URL(t)
	term.run("backup", file)
	restored := newTerminal(t, elsewhere)
	restored.run("restore", file)
	_, site.URL = restored.serve()
	visitor := site.Reader(t)
	page := visitor.Post("/login", url.Values{"name": {"librarian"}, "password": {sitetest.Password}, "next": {topic}})
	mustMatch(t, page.Words("h1, footer"), `A name of our own`, `Signed in as librarian`)
	mustMatch(t, visitor.Get("/books/panama/pages/1").Words("main"), `no such book`)
}

func TestARequestInProgressOutlastsShutdown(t *testing.T) {
	t.Parallel()
	serve, address := newTerminal(t, storetest.URL(t)).serve()
	body, sender := io.Pipe()
	// The server asks for the body once a handler is reading it.
	ctx := httptrace.WithClientTrace(t.Context(), &httptrace.ClientTrace{Got100Continue: func() {
		go func() {
			_ = serve.Process.Signal(syscall.SIGTERM)
			for probe, err := http.Head(address); err == nil; probe, err = http.Head(address) { //nolint:noctx // It ends when the server does.
				probe.Body.Close()
			}
			_, err := io.WriteString(sender, "name=desk&password=late")
			sender.CloseWithError(err)
		}()
	}})
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address+"/login", body)
	check(t, err)
	request.Header = http.Header{"Content-Type": {"application/x-www-form-urlencoded"}, "Expect": {"100-continue"}}
	response, err := http.DefaultClient.Do(request)
	check(t, err)
	check(t, response.Body.Close())
	if err := serve.Wait(); err != nil || response.StatusCode != http.StatusUnprocessableEntity {
		t.Errorf("the request got status %d, and serve ended with %v", response.StatusCode, err)
	}
}
