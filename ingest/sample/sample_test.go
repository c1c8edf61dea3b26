package sample_test

import (
	"encoding/xml"
	"io/fs"
	"path"
	"strings"
	"testing"

	"github.com/polyshelf/polyshelf/ingest/sample"
)

func TestBooklets(t *testing.T) {
	const booklets = 30
	names, err := fs.Glob(sample.Files, "*")
	if err != nil || len(names) != 2*booklets {
		t.Fatalf("got %d files (error %v), want a text and a record for each of %d booklets", len(names), err, booklets)
	}
	for _, name := range names {
		key := strings.TrimSuffix(name, path.Ext(name))
		checkText(t, key)
		checkRecord(t, key)
	}
}

func checkText(t *testing.T, key string) {
	t.Helper()
	text := string(read(t, key+".txt"))
	if n := len(strings.Fields(text)); n < 1700 || n > 2400 {
		t.Errorf("%s has %d words, want 1,700 to 2,400", key, n)
	}
	if n := strings.Count(text, "\f") + 1; n < 9 || n > 12 {
		t.Errorf("%s has %d pages, want 9 to 12", key, n)
	}
}

func checkRecord(t *testing.T, key string) {
	t.Helper()
	var record struct {
		Control []string `xml:"controlfield"`
	}
	if err := xml.Unmarshal(read(t, key+".xml"), &record); err != nil {
		t.Fatalf("%s: %v", key, err)
	}
	if len(record.Control) == 0 || record.Control[0] != key {
		t.Errorf("%s has control fields %q, want its key first", key, record.Control)
	}
}

func read(t *testing.T, name string) []byte {
	t.Helper()
	data, err := fs.ReadFile(sample.Files, name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}
