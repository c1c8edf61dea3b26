package jsonl_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/polyshelf/polyshelf/ingest/jsonl"
)

func read(text string) (results []string) {
	for item, err := range jsonl.Read(strings.NewReader(text)) {
		if err != nil {
			results = append(results, err.Error())
			continue
		}
		r := item.Record
		results = append(results, fmt.Sprintf("%s %q %q %d %q %d", item.Key, r.Title, r.Authors, r.Year, r.Headings, len(item.Text.Pages)))
	}
	return results
}

func TestReadsEverySpelling(t *testing.T) {
	const object = `{"id": "7", "title": "Écluses", "authors": ["A, B", "C"], "year": 1850, "subjects": ["Canals -- France"], "text": "x"}`
	want := []string{`7 "Écluses" ["A, B" "C"] 1850 ["Canals -- France"] 1`}
	for _, text := range []string{
		object,
		"\ufeff\r\n" + object + "\r\n\r\n",
		"[" + object + "]",
		"{\n" + object[1:],
		strings.Replace(object, "É", "\xc9", 1),
		`{"ID": 7, "Title": "Écluses", "author": "A, B; C", "year": "1850-03-01", "subjects": "Canals--France.", "text": "x", "other": {}}`,
	} {
		if diff := cmp.Diff(want, read(text)); diff != "" {
			t.Errorf("%s\n%s", text, diff)
		}
	}
}

func TestReportsBadLinesAndGoesOn(t *testing.T) {
	got := read(`{"id": 1, "title": "Empty", "text": ""}
{"id": 2, "text": "cut
{"text": "x"}
{"id": 1, "text": "again"}
{"id": 5, "text": " "}
{"id": 6, "text": true}
{"id": 7, "text": "x", "authors": null}`)
	want := []string{
		`1 "Empty" [] 0 [] 0`,
		"line 2: unexpected end of JSON input",
		`line 3: it has no "id"`,
		"line 4: the id 1 is that of line 1 too",
		"line 5: 5 has neither a title nor a text",
		`line 6: its "text" is not a string`,
		`7 "" [] 0 [] 1`,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
