package handlers_test

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"io/fs"
	"mime/multipart"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/polyshelf/polyshelf/handlers/sitetest"
	"github.com/polyshelf/polyshelf/ingest/sample"
	"github.com/polyshelf/polyshelf/library"
)

const aboutBees = `The beekeeper opens the hive in spring to see whether the queen is laying. Worker bees
build comb of wax, gather nectar and pollen from the flowers, and store honey for the winter. When the
colony grows crowded the bees swarm, and the drones fly out to meet a young queen. <b>Honey</b> is taken
from the frames of the hive without killing the bees.`

func analyse(t *testing.T, c *sitetest.Client, pasted, name string, file []byte) *sitetest.Page {
	t.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	_ = form.WriteField("text", pasted) // A buffer takes every write.
	part, _ := form.CreateFormFile("file", name)
	_, _ = part.Write(file)
	_ = form.Close()
	return c.Send(http.MethodPost, "/analyse", form.FormDataContentType(), &body)
}

func TestAnalyseFindsTopicsBooksAndPassages(t *testing.T) {
	c := sitetest.Sample(t).Reader(t)
	p := analyse(t, c, aboutBees, "", nil)
	if first := p.Find("#topics tbody tr").First().Text(); p.Status != http.StatusOK || !strings.Contains(first, "hive") {
		t.Fatalf("status %d, first topic %q", p.Status, first)
	}
	if p.Find("#books .book-line").Length() == 0 || p.Find("#sources").Length() > 0 {
		t.Error("want similar books, and none that holds the text")
	}
	if page := c.Follow(p, "#passages a.source"); !strings.Contains(page.Words("main"), "bee") {
		t.Errorf("the first passage, %s, is not about bees", page.Path)
	}
	if got := p.Find("textarea").Text(); got != aboutBees {
		t.Errorf("the form shows %q", got)
	}
}

func TestAnalyseReadsAnArchiveWithoutTheDisk(t *testing.T) {
	c := sitetest.Sample(t).Reader(t)
	booklet, err := fs.ReadFile(sample.Files, "panama.txt")
	if err != nil {
		t.Fatal(err)
	}
	var packed bytes.Buffer
	zipped := gzip.NewWriter(&packed)
	archive := tar.NewWriter(zipped)
	_ = archive.WriteHeader(&tar.Header{Name: "essay.txt", Size: int64(len(booklet))})
	_, _ = archive.Write(booklet)
	_, _ = archive.Close(), zipped.Close()

	t.Setenv("TMPDIR", filepath.Join(t.TempDir(), "absent"))
	p := analyse(t, c, aboutBees, "essay.tar.gz", packed.Bytes())
	if link := p.Find("#sources a.book-title").AttrOr("href", ""); link != "/books/panama" {
		t.Errorf("status %d, source %q: %s", p.Status, link, p.Words("main"))
	}
}

func TestAnalyseExplainsRefusals(t *testing.T) {
	c := sitetest.Sample(t).Reader(t)
	for _, test := range []struct {
		pasted, name string
		file         []byte
		status       int
		want         string
	}{
		{" \n", "", nil, http.StatusUnprocessableEntity, "Paste a text"},
		{"", "empty.txt", nil, http.StatusUnprocessableEntity, "empty"},
		{"", "scan.png", []byte("\x89PNG\r\n\x1a\n\x00\x00"), http.StatusUnprocessableEntity, "cannot be read"},
		{"", "long.txt", slices.Repeat([]byte("a"), library.MaxAnalysedBytes+1), http.StatusRequestEntityTooLarge, "20 MB"},
		{"Zzyzx qwerty blorp", "", nil, http.StatusOK, "None of the library’s topics"},
	} {
		if p := analyse(t, c, test.pasted, test.name, test.file); p.Status != test.status || !strings.Contains(p.Words("main"), test.want) {
			t.Errorf("%q %q: status %d: %s", test.pasted, test.name, p.Status, p.Words("main"))
		}
	}
}
