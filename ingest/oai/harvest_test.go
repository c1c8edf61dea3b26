package oai_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/polyshelf/polyshelf/ingest/oai"
)

const (
	start  = "metadataPrefix=oai_dc&set=s&verb=ListRecords"
	second = "resumptionToken=a%26b&verb=ListRecords"
	more   = `<resumptionToken>a&amp;b</resumptionToken>`
	last   = `<resumptionToken cursor="2"/>`
)

func list(id, token string) string {
	return `<ListRecords><record><header><identifier>` + id + `</identifier></header><metadata><dc><title>T</title></dc></metadata></record>` +
		`<record><header status="deleted"><identifier>gone</identifier></header></record>` + token + `</ListRecords>`
}

// harvest runs against a server with the given replies by query, and outlines
// the result. It returns each page's checkpoint too.
func harvest(t *testing.T, replies map[string]string, checkpoint string) (outline string, checkpoints []string) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		reply, ok := replies[r.URL.RawQuery]
		if !ok {
			reply = `<error code="badArgument"/>`
		}
		fmt.Fprintf(w, "<OAI-PMH><responseDate>2020-02-03T04:05:06Z</responseDate>%s</OAI-PMH>", reply)
	}))
	defer server.Close()
	for page, err := range oai.Harvest(t.Context(), server.URL+"?set=s", checkpoint) {
		if err != nil {
			return outline + strings.TrimPrefix(err.Error(), "harvest "+server.URL+"?set=s: "), checkpoints
		}
		for _, item := range page.Items {
			outline += fmt.Sprintf("%s%v ", item.Key, page.Deleted)
		}
		checkpoints = append(checkpoints, page.Checkpoint)
	}
	return outline, checkpoints
}

func TestHarvest(t *testing.T) {
	whole := map[string]string{start: list("1", more), second: list("2", last)}
	got, checkpoints := harvest(t, whole, "")
	if got != "1[gone] 2[gone] " {
		t.Fatal(got)
	}
	const stopped = "the server keeps repeating itself, so the harvest was stopped"
	for name, tc := range map[string]struct {
		replies          map[string]string
		checkpoint, want string
	}{
		"resumed":       {whole, checkpoints[0], "2[gone] "},
		"token expired": {map[string]string{start: list("1", last)}, checkpoints[0], "1[gone] "},
		"by day":        {map[string]string{"verb=Identify": "", "from=2020-02-03&" + start: `<error code="noRecordsMatch"/>`}, checkpoints[1], ""},
		"by second": {map[string]string{
			"verb=Identify":                          "<Identify><granularity>YYYY-MM-DDThh:mm:ssZ</granularity></Identify>",
			"from=2020-02-03T04%3A05%3A06Z&" + start: list("3", ""),
		}, checkpoints[1], "3[gone] "},
		"MARC offered": {map[string]string{
			"verb=ListMetadataFormats":                    "<ListMetadataFormats><metadataFormat><metadataPrefix>marc21</metadataPrefix></metadataFormat></ListMetadataFormats>",
			strings.Replace(start, "oai_dc", "marc21", 1): list("4", ""),
		}, "", "4[gone] "},
		"repeated page":  {map[string]string{start: list("1", more), second: list("1", more)}, "", "1[gone] " + stopped},
		"repeated token": {map[string]string{start: list("1", more), second: "<ListRecords>" + more + "</ListRecords>"}, "", "1[gone] " + stopped},
		"refused":        {nil, "", "the server reports badArgument"},
	} {
		if got, _ := harvest(t, tc.replies, tc.checkpoint); got != tc.want {
			t.Errorf("%s: got %q", name, got)
		}
	}
}
