package handlers_test

import (
	"encoding/json"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/polyshelf/polyshelf/handlers"
	"github.com/polyshelf/polyshelf/handlers/sitetest"
	"github.com/polyshelf/polyshelf/library"
	"github.com/polyshelf/polyshelf/library/librarytest"
	"github.com/polyshelf/polyshelf/web/api"
)

// apiClient holds every reply to the description that the site serves.
type apiClient struct {
	t           *testing.T
	client      *sitetest.Client
	description *openapi3.T
	succeeded   map[*openapi3.Operation]bool
}

func newAPIClient(t *testing.T, site *sitetest.Site) *apiClient {
	t.Helper()
	c := &apiClient{t: t, client: site.Reader(t), succeeded: make(map[*openapi3.Operation]bool)}
	var err error
	if c.description, err = openapi3.NewLoader().LoadFromData([]byte(c.client.Open("/api/v1/openapi.json").Body)); err == nil {
		err = c.description.Validate(t.Context())
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, schema := range c.description.Components.Schemas {
		closeSchema(schema.Value)
	}
	return c
}

// closeSchema makes a property that is not described an error.
func closeSchema(s *openapi3.Schema) {
	s.WithoutAdditionalProperties()
	for _, property := range s.Properties {
		closeSchema(property.Value)
	}
	if s.Items != nil {
		closeSchema(s.Items.Value)
	}
}

// get fetches a path below /api/v1, and expects a status.
func (c *apiClient) get(path string, status int) string {
	c.t.Helper()
	return c.check(http.MethodGet, c.client.Get(api.Root+path), status)
}

var pathParameter = regexp.MustCompile(`\{\w+\}`)

func (c *apiClient) check(method string, reply *sitetest.Page, status int) string {
	c.t.Helper()
	var value any
	if err := json.Unmarshal([]byte(reply.Body), &value); err != nil || reply.Status != status || reply.Header.Get("Content-Type") != "application/json" {
		c.t.Fatalf("%s: status %d, not %d: %v: %.300s", reply.Path, reply.Status, status, err, reply.Body)
	}
	schema := c.description.Components.Schemas["Error"]
	if status == http.StatusOK {
		operation := c.operation(method, reply.Path)
		schema, c.succeeded[operation] = operation.Responses.Status(status).Value.Content["application/json"].Schema, true
	}
	if err := schema.Value.VisitJSON(value); err != nil {
		c.t.Errorf("%s: %v", reply.Path, err)
	}
	return reply.Body
}

// operation finds what describes a request, and all of its parameters.
func (c *apiClient) operation(method, address string) *openapi3.Operation {
	c.t.Helper()
	u, _ := url.Parse(address)
	for path, item := range c.description.Paths.Map() {
		if regexp.MustCompile("^/api" + pathParameter.ReplaceAllString(path, "[^/]+") + "/?$").MatchString(u.Path) {
			operation := item.GetOperation(method)
			for name := range u.Query() {
				if operation.Parameters.GetByInAndName("query", name) == nil {
					c.t.Errorf("%s: the parameter %s is not described", address, name)
				}
			}
			return operation
		}
	}
	c.t.Fatalf("%s is not described", address)
	return nil
}

func decoded[T any](t *testing.T, body string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(body), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func TestEveryReplyIsAsDescribed(t *testing.T) {
	c := newAPIClient(t, sitetest.Sample(t))
	for _, path := range []string{"", "/", "/openapi.json", "/groups", "/books?q=the&sort=longest", "/topics?sort=name"} {
		c.get(path, http.StatusOK)
	}
	for _, b := range decoded[api.List[api.Book]](t, c.get("/books?per_page=4", http.StatusOK)).Items {
		book := "/books/" + b.Key
		for _, rest := range []string{"", "/pages", "/pages/2", "/related", "/search?q=water"} {
			c.get(book+rest, http.StatusOK)
		}
		for _, shelf := range decoded[api.List[api.Shelf]](t, c.get(book+"/shelves", http.StatusOK)).Items {
			topic := strconv.Itoa(int(shelf.Topic.ID))
			for _, path := range []string{book + "/shelves/" + topic, "/topics/" + topic, "/topics/" + topic + "/books?sort=share", "/search?topic=" + topic} {
				c.get(path, http.StatusOK)
			}
		}
	}
	for _, subject := range decoded[api.List[api.Subject]](t, c.get("/subjects?per_page=8", http.StatusOK)).Items {
		c.get("/subjects/"+subject.ID, http.StatusOK)
		c.get("/subjects/"+subject.ID+"/books", http.StatusOK)
	}
	for _, words := range []string{"canal+locks", "cannal", "%22the+hive%22", "zzzz&page=3", ""} {
		c.get("/search?q="+words, http.StatusOK)
	}
	analyseInEveryForm(t, c)
	for path, item := range c.description.Paths.Map() {
		for method, operation := range item.Operations() {
			if !c.succeeded[operation] {
				t.Errorf("%s %s was not tried", method, path)
			}
		}
	}
}

func analyseInEveryForm(t *testing.T, c *apiClient) {
	t.Helper()
	post := func(mediaType, body string, status int) string {
		return c.check(http.MethodPost, c.client.Send(http.MethodPost, api.Root+"/analyse", mediaType, strings.NewReader(body)), status)
	}
	text := strings.Repeat("The bees carry nectar to the hive,\nwhere the queen lays eggs in the comb and workers make honey. ", 5)
	want := post("text/plain", text, http.StatusOK)
	if a := decoded[api.Analysis](t, want); len(a.Topics) == 0 || len(a.Books) == 0 {
		t.Errorf("nothing was found: %s", want)
	}
	for mediaType, body := range map[string]string{
		"application/json; charset=utf-8": `{"text":` + strconv.Quote(text) + `}`,
		"multipart/form-data; boundary=b": "--b\r\nContent-Disposition: form-data; name=text\r\n\r\n" + text + "\r\n--b--\r\n",
	} {
		if got := post(mediaType, body, http.StatusOK); got != want {
			t.Errorf("%s gave %s", mediaType, got)
		}
	}
	post("text/plain", "", http.StatusBadRequest)
	post("application/json", "[]", http.StatusBadRequest)
	post("text/plain", strings.Repeat("a", library.MaxAnalysedBytes+1), http.StatusRequestEntityTooLarge)
}

func TestTheAPIOnAwkwardBooks(t *testing.T) {
	c := newAPIClient(t, searchableSmallSite(t, handlers.Config{}))
	for path, want := range map[string]string{
		"/books/erie":                         `"title":"Locks \u003cscript\u003e`,
		"/books/suez":                         `"passages":[{"first":2,"last":2,"peak":2,"first_label":"1","last_label":"1"},{"first":4,`,
		"/books/absent":                       `"readable":false`,
		"/books/absent/shelves":               `"items":[]`,
		"/books/suez/pages/2":                 `"scan_url":"https://example.org/scan/2"`,
		"/books/suez/pages?page=2&per_page=3": `"items":[{"number":4,"label":"3"`,
		"/books/suez/search?q=hive":           `"marked":["hive"]`,
		"/books/counted/search?q=canal":       `"text":""`,
		"/books/erie/shelves":                 `"key":"suez"`,
		"/topics":                             `"total":2`,
		"/topics/1":                           `"name":"Beekeeping"`,
		"/groups":                             `"id":"transport"`,
		"/subjects/canals":                    `"id":"canals--egypt"`,
		"/search?q=canal":                     `"reason":"all_words"`,
		"/search?q=tlie&topic=3":              `"items":`,
		"/search?q=canal&page=9":              `"items":[]`,
	} {
		if body := c.get(path, http.StatusOK); !strings.Contains(body, want) || strings.Contains(body, "Debris") || strings.Contains(body, "unquotable") {
			t.Errorf("%s lacks %s, or shows too much: %s", path, want, body)
		}
	}
	for status, paths := range map[int][]string{
		http.StatusNotFound: {
			"/nothing", "/books/none", "/books/suez/pages/5", "/books/suez/pages/x", "/books/counted/pages", "/books/counted/pages/1",
			"/topics/3", "/topics/3/books", "/topics/x", "/books/suez/shelves/3", "/books/hives/shelves/1", "/subjects/none",
		},
		http.StatusBadRequest: {"/books?page=0", "/books?page=x", "/books?per_page=201", "/search?page=-1", "/books/suez/pages?page=99999999999999999999"},
	} {
		for _, path := range paths {
			c.get(path, status)
		}
	}
	c.check(http.MethodPost, c.client.Post(api.Root+"/books", nil), http.StatusMethodNotAllowed)
}

func TestTheAPIOfAnEmptyLibrary(t *testing.T) {
	c := newAPIClient(t, sitetest.Serve(t, librarytest.New(t), handlers.Config{}))
	for _, path := range []string{"/books", "/topics", "/groups", "/subjects", "/search?q=canal"} {
		if body := c.get(path, http.StatusOK); !strings.Contains(body, `"items":[]`) {
			t.Errorf("%s: %s", path, body)
		}
	}
}

func TestFollowingNextGivesEachBookOnce(t *testing.T) {
	const origin = "https://example.org"
	c := smallSite(t, handlers.Config{Origin: origin, BasePath: "/library"}).Reader(t)
	var keys []string
	for next := origin + "/library/api/v1/books?per_page=2&sort=oldest"; next != ""; {
		list := decoded[api.List[api.Book]](t, c.Open(strings.TrimPrefix(next, origin)).Body)
		for _, b := range list.Items {
			keys = append(keys, strings.TrimPrefix(b.URL, origin+"/library/books/"))
		}
		next = list.Next
	}
	if got := strings.Join(keys, " "); got != "erie suez hives counted absent" {
		t.Error(got)
	}
}

func TestWhoMayReadFromAnotherSite(t *testing.T) {
	lib := librarytest.New(t)
	for _, test := range []struct{ site, from, want string }{
		{"https://books.example.org", "https://example.com", "*"},
		{"", "http://localhost:3000", "*"},
		{"", "https://example.com", ""},
	} {
		site := sitetest.Serve(t, lib, handlers.Config{Origin: test.site})
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, site.URL+"/api/v1/books", nil)
		if err != nil {
			t.Fatal(err)
		}
		request.Header.Set("Origin", test.from)
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		response.Body.Close()
		if got := response.Header.Get("Access-Control-Allow-Origin"); got != test.want {
			t.Errorf("%+v: got %q", test, got)
		}
	}
}

func searchableSmallSite(t *testing.T, config handlers.Config) *sitetest.Site {
	t.Helper()
	site := smallSite(t, config)
	if err := site.Library.Search.Sync(t.Context()); err != nil {
		t.Fatal(err)
	}
	return site
}
