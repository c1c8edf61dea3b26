package ingest_test

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf8"

	"github.com/polyshelf/polyshelf/ingest"
	"github.com/polyshelf/polyshelf/model"
)

func TestRefusesBadFilesAndGoesOn(t *testing.T) {
	nested := "water"
	for range 6 {
		nested = zipped(files{"a.zip": nested})
	}
	endless := strings.Repeat(gzipped(strings.Repeat("a", 1<<20)), 200)
	for name, tc := range map[string]struct{ content, cause string }{
		"empty.txt":      {" \n", "empty"},
		"blank.txt":      {"\f\f\f", "needs OCR"},
		"watermarks.txt": {strings.Repeat("Digitized by Google\f", 9), "needs OCR"},
		"binary.txt":     {"\x00\x01\x02\x03\x04", "binary data"},
		"late.txt":       {strings.Repeat("water ", 12000) + strings.Repeat("\x00", 9000), "binary data"},
		"unknown.dat":    {"water", "any format"},
		"unknown.xml":    {"<recipes/>", "<recipes>"},
		"unknown.json":   {`{"a": 1}`, "JSON of a kind"},
		"false.pdf":      {"Not found", "PDF that its name promises"},
		"table.xlsx":     {zipped(files{"a.xml": "<a/>"}), "save it as CSV"},
		"scans.zip":      {zipped(files{"1.tif": "x", "2.tif": "x"}), "need OCR"},
		"cut.xml":        {teiText[:len(teiText)-30], "cut short"},
		"cut.hocr":       {hOCR("one")[:150], "cut short"},
		"cut.txt.gz":     {gzipped("water")[:20], "cut short"},
		"cut.zip":        {zipped(files{"a.txt": "water"})[:60], "cut short"},
		"hollow.epub":    {zipped(files{"a.txt": "water"}), "container.xml is missing"},
		"deep.xml":       {"<TEI><text>" + strings.Repeat("<p>", 9000), "nested more than"},
		"deep.zip":       {nested, "nested more than"},
		"folders.zip":    {zipped(files{strings.Repeat("a/", 100) + "a.txt": "water"}), "nested more than"},
		"endless.txt.gz": {endless, "larger than the limit"},
		"twice.zip":      {zipped(files{"a.txt.gz": endless}), "expands to more than"},
		"pages.xml":      {"<TEI><text>" + strings.Repeat("<pb/>", 60_000) + "</text></TEI>", "more than 50000 pages"},
		"counts.json":    {strings.Replace(extractedFeatures, `"VB": 1`, `"VB": 9000000000`, 1), "larger than the limit"},
	} {
		t.Run(name, func(t *testing.T) {
			got := outline(files{"a/" + name: tc.content, "b/good.txt": "water"}.walk(t.Context()))
			if len(got) != 2 || !strings.HasPrefix(got[0], "top/a/"+name) || !strings.Contains(got[0], tc.cause) || got[1] != "good [:water]" {
				t.Errorf("got %.200q, want a refusal for %q", got, tc.cause)
			}
		})
	}
}

func TestFollowsLinksButNotLoops(t *testing.T) {
	dir := files{"a/b/one.txt": "water"}.write(t)
	must(0, os.Symlink(dir, filepath.Join(dir, "a", "b", "loop")))
	must(0, os.Symlink(files{"two.txt": "foam"}.write(t), filepath.Join(dir, "c")))
	got := outline(ingest.Walk(t.Context(), []string{dir}))
	if len(got) != 3 || !strings.Contains(got[0], "link back") || got[1] != "one [:water]" || got[2] != "two [:foam]" {
		t.Errorf("got %q", got)
	}
}

// panicking panics when "bad.txt" is opened.
type panicking struct{ fstest.MapFS }

func (p panicking) Open(name string) (fs.File, error) {
	if name == "bad.txt" {
		panic("broken")
	}
	return p.MapFS.Open(name)
}

func TestAPanicFailsOneFile(t *testing.T) {
	fsys := panicking{fstest.MapFS{"bad.txt": {Data: []byte("x")}, "good.txt": {Data: []byte("water")}}}
	got := outline(ingest.WalkFS(t.Context(), fsys, "top"))
	if len(got) != 2 || got[0] != "good [:water]" || got[1] != "top/bad.txt: its reader failed: broken" {
		t.Errorf("got %q", got)
	}
}

func TestTheCallersPanicIsNotSwallowed(t *testing.T) {
	defer func() {
		if cause := recover(); cause != "mine" {
			t.Errorf("recovered %v", cause)
		}
	}()
	for range (files{"a.zip": zipped(files{"a.txt": "water"})}).walk(t.Context()) {
		panic("mine")
	}
}

// FuzzWalk puts its input in the place of each file of a batch that has every
// text format with a parser of ours.
func FuzzWalk(f *testing.F) {
	batch := files{
		"a.txt": gutenbergText, "b.txt": "1 HEAD\nwater\f2 HEAD\nfoam", "c.xml": teiText, "d.html": "<title>T</title><p>water",
		"e.jsonl": `{"id":1,"text":"a","authors":["b"]}`, "f.json": extractedFeatures, "g.hocr": hOCR("one"),
		"h_djvu.xml": djvuXML(map[int]string{1: "one"}), "h_scandata.xml": scandata, "h_page_numbers.json": `{"pages":[{"leafNum":1}]}`,
		"i_hocr_searchtext.txt": "one\ntwo", "i_hocr_pageindex.json": "[[0,4],[4,7]]",
		"j/mets.xml": metsXML("", "p.xml"), "j/p.xml": altoXML("one"), "k.tar": tarred(files{"a.txt": "water"}),
	}
	book := epubFiles(`<item id="n" href="nav.xhtml" properties="nav"/>`, files{"o/nav.xhtml": `<nav type="page-list"><a href="a.xhtml">1</a></nav>`})
	for _, seeds := range []files{batch, book} {
		for name, content := range seeds {
			f.Add(name, content)
		}
	}
	f.Fuzz(func(t *testing.T, name, content string) {
		changed, changedBook := maps.Clone(batch), maps.Clone(book)
		if _, ok := batch[name]; ok {
			changed[name] = content
		} else if _, ok := book[name]; ok {
			changedBook[name] = content
			changed = files{"l.epub": zipped(changedBook)}
		}
		for item, err := range changed.walk(t.Context()) {
			if err != nil {
				if _, ok := errors.AsType[*ingest.FileError](err); !ok || strings.Contains(err.Error(), "its reader failed") {
					t.Fatal(err)
				}
				continue
			}
			if item.Key == "" || item.Source == "" {
				t.Fatalf("%+v lacks a key or a source", item)
			}
			for _, page := range cmp.Or(item.Text, &model.Text{}).Pages {
				if all := page.Label + page.Text + page.Body(); !utf8.ValidString(all) || strings.ContainsRune(all, 0) {
					t.Fatalf("%+v cannot be stored", page)
				}
			}
		}
	})
}
