package importing_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/polyshelf/polyshelf/jobs/importing"
	"github.com/polyshelf/polyshelf/model"
)

// service is a mock that answers each request by the first of its script's keys
// that the request's address contains, and notes which keys were used.
type service struct {
	*httptest.Server
	mu     sync.Mutex
	script []string // Keys and replies in turn.
	asked  []string
}

func newService(t *testing.T) *service {
	s := new(service)
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		for i := 0; i < len(s.script); i += 2 {
			if strings.Contains(r.URL.String(), s.script[i]) {
				s.asked = append(s.asked, s.script[i])
				fmt.Fprint(w, s.script[i+1])
				return
			}
		}
		http.NotFound(w, r)
	}))
	t.Cleanup(s.Close)
	return s
}

// play sets the script, and returns the keys that the last one had used.
func (s *service) play(script ...string) (asked []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	asked, s.script, s.asked = s.asked, script, nil
	return asked
}

func oaiReply(body string) string {
	return `<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/"><responseDate>2020-05-06T07:08:09Z</responseDate>` + body + `</OAI-PMH>`
}

func oaiPage(token string, records ...string) string {
	return oaiReply(`<ListRecords>` + strings.Join(records, "") + `<resumptionToken>` + token + `</resumptionToken></ListRecords>`)
}

func oaiRecord(id, title string) string {
	return `<record><header><identifier>oai:example.org:` + id + `</identifier></header><metadata>
		<dc xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>` + title + `</dc:title>
		<dc:identifier>https://www.gutenberg.org/ebooks/` + id + `</dc:identifier></dc></metadata></record>`
}

func TestHarvestResumesAndThenTakesChanges(t *testing.T) {
	s, server := newCatalogue(t), newService(t)
	s.take("added", gutenberg(text("/a/2.txt", prose("canals")), "2"))
	harvest := func(dryRun bool) (model.Tally, error) {
		request := model.ImportRequest{Origin: model.OriginOAI, Subject: server.URL + "/oai"}
		outcomes, err := importing.Fetch(t.Context(), s.store, request, importing.Options{DryRun: dryRun})
		return model.TallyOf(outcomes), err
	}

	server.play("ListMetadataFormats", oaiReply(""), "metadataPrefix", oaiPage("next", oaiRecord("1", "Bees")))
	for _, dryRun := range []bool{true, false} {
		tally, err := harvest(dryRun)
		if err == nil {
			t.Fatal("a missing page gave no error")
		}
		s.equal(tally, model.Tally{model.Waiting: 1})
	}

	server.play("resumptionToken=next", oaiPage("", oaiRecord("2", "Canals")))
	_, err := harvest(false)
	s.check(err)
	s.holds("pg2|Canals||canals")

	deletion := `<record><header status="deleted"><identifier>oai:example.org:1</identifier></header></record>`
	s.equal(server.play("from=2020-05-06", oaiPage("", oaiRecord("2", "On canals"), deletion), "verb", oaiReply("")), []string{"resumptionToken=next"})
	tally, err := harvest(false)
	s.check(err)
	s.equal(tally, model.Tally{model.Updated: 1, model.Skipped: 1})
	s.holds("pg2|On canals||canals")
}

func TestFetchPassesOverWhatItHas(t *testing.T) {
	s, server := newCatalogue(t), newService(t)
	script := []string{"/scrape", `{"items": [{"identifier": "bees"}, {"identifier": "canals"}]}`}
	for _, id := range []string{"bees", "canals"} {
		script = append(script, "/download/"+id, prose(id), "/metadata/"+id, fmt.Sprintf(
			`{"metadata": {"identifier": %q, "title": "On %[1]s"}, "files": [{"name": "%[1]s_djvu.txt", "format": "DjVuTXT"}]}`, id))
	}
	fetch := func(limit int) model.Tally {
		server.play(script...)
		request := model.ImportRequest{Origin: model.OriginArchive, Subject: "subject:crafts", Limit: limit, Mirror: server.URL}
		outcomes, err := importing.Fetch(t.Context(), s.store, request, importing.Options{})
		s.check(err)
		return model.TallyOf(outcomes)
	}
	s.equal(fetch(1), model.Tally{model.Added: 1})
	s.equal(fetch(2), model.Tally{model.Added: 1, model.Unchanged: 1})
	s.equal(server.play(), []string{"/scrape", "/metadata/canals", "/download/canals"})
	s.holds("bees|On bees||bees", "canals|On canals||canals")
}
