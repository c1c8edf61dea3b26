package ingest_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"

	"github.com/polyshelf/polyshelf/ingest"
	"github.com/polyshelf/polyshelf/model"
)

func (f files) walk(ctx context.Context) iter.Seq2[model.Item, error] {
	fsys := fstest.MapFS{}
	for name, content := range f {
		fsys[name] = &fstest.MapFile{Data: []byte(content)}
	}
	return ingest.WalkFS(ctx, fsys, "top")
}

func (f files) write(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range f {
		path := filepath.Join(dir, name)
		must(0, os.MkdirAll(filepath.Dir(path), 0o750))
		must(0, os.WriteFile(path, []byte(content), 0o600))
	}
	return dir
}

// outline gives a line for each result: an error, or the key ("!" if it is an
// identifier), the title ("~" if guessed), and each page's label and body.
func outline(results iter.Seq2[model.Item, error]) (lines []string) {
	for item, err := range results {
		if err != nil {
			lines = append(lines, filepath.ToSlash(err.Error()))
			continue
		}
		line := item.Key
		if item.Identified {
			line += "!"
		}
		if item.Record != nil && item.Record.Title != "" {
			line += map[bool]string{true: " ~", false: " "}[item.Guessed] + item.Record.Title
		}
		if item.Text != nil {
			line += outlinePages(item.Text.Pages)
		}
		if len(item.Warnings) > 0 {
			line += " (warned)"
		}
		lines = append(lines, line)
	}
	return lines
}

func outlinePages(pages []model.Page) string {
	var line strings.Builder
	for _, page := range pages {
		fmt.Fprintf(&line, " [%s:%s]", page.Label, page.Body())
	}
	return line.String()
}

type walkCase struct {
	files files
	want  []string
}

func checkWalks(t *testing.T, cases map[string]walkCase) {
	t.Helper()
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(tc.want, outline(tc.files.walk(t.Context()))); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestKeys(t *testing.T) {
	checkWalks(t, map[string]walkCase{
		"a record beside its text": {
			files{"My Locks.TXT": "water", "my locks.xml": marcXML("123", "Locks")},
			[]string{"My-Locks [:water]", "My-Locks Locks"},
		},
		"a record whose text is elsewhere": {files{"locks_marc.xml": marcXML("123", "Locks")}, []string{"locks Locks"}},
		"Gutenberg under any name": {
			files{"locks.txt": gutenbergText, "locks.xml": marcXML("1", "Locks"), "z.csv": "Text#,Title\n77,Locks\n78,Weirs"},
			[]string{"pg77! Locks", "pg78! Weirs", "pg77! ~Locks [:water]", "pg77! Locks"},
		},
		"Gutenberg by its own names": {
			files{"77-0.txt": gutenbergText, "77.txt": strings.Replace(gutenbergText, "[EBook #77]", "", 1)},
			[]string{"pg77! ~Locks [:water]", "pg77! ~Locks [:water]"},
		},
		"one name, different books": {
			files{"a/pg1.txt": "one", "b/pg1.txt": "two", "c/n.txt": "three", "c/n.html": "<p>four"},
			[]string{"pg1 [:one]", "pg1 [:two]", "n [:three]", "n [:four]"},
		},
		"an Archive item": {
			files{
				"locks00/999_djvu.txt": "worse", "locks00/999_djvu.xml": djvuXML(map[int]string{1: "better"}), "locks00/999.pdf": "%PDF-",
				"locks00/999.djvu": "AT&T\x00\x00", "locks00/999_jp2.zip": "PK", "locks00/__ia_thumb.jpg": "x", "locks00/locks00_files.xml": "<files/>",
				"locks00/locks00_meta.xml": archiveMeta("locks00"), "locks00/locks00_marc.xml": marcXML("5", "True title"),
			},
			[]string{"locks00! [:better]", "locks00! True title"},
		},
		"a damaged derivative": {
			files{"a_djvu.xml": "<DjVuXML><BODY>", "a_djvu.txt": "water"},
			[]string{"a [:water] (warned)"},
		},
		"Calibre": {
			files{
				"Locks (3)/Locks - Keeper.epub": zipped(epubFiles("", nil)), "Locks (3)/Locks - Keeper.txt": "worse", "Locks (3)/cover.jpg": "x",
				"Locks (3)/metadata.opf": `<package xmlns:dc="http://purl.org/dc/elements/1.1/"><metadata><dc:title>Mended</dc:title></metadata></package>`,
			},
			[]string{"Locks-Keeper ~Locks [:first second\n\nthird]", "Locks-Keeper Mended"},
		},
		"a name that says nothing": {files{"locks/text.txt": "water", "locks/marc.xml": marcXML("1", "Locks")}, []string{"locks [:water]", "locks Locks"}},
		"numbered books":           {files{"001.txt": "one", "002.txt": "two"}, []string{"001 [:one]", "002 [:two]"}},
		"no noise": {
			files{"a.txt": "water", ".DS_Store": "\x00", "__MACOSX/a.txt": "x", "README.md": "x", "MD5SUMS": "x", "images/p.png": "x"},
			[]string{"a [:water]"},
		},
	})
}

func TestArchives(t *testing.T) {
	pair := files{"b/locks.txt": "water", "a/weirs.txt": "foam", "b/locks.xml": marcXML("1", "Locks")}
	paired := []string{"weirs [:foam]", "locks [:water]", "locks Locks"}
	xzWriter := func(w io.Writer) *xz.Writer { return must(xz.NewWriter(w)) }
	zstdWriter := func(w io.Writer) *zstd.Encoder { return must(zstd.NewWriter(w)) }
	checkWalks(t, map[string]walkCase{
		"zip":     {files{"x.zip": zipped(pair)}, paired},
		"tgz":     {files{"x.tgz": gzipped(tarred(pair))}, paired},
		"tar.xz":  {files{"x.tar.xz": compressed(tarred(pair), xzWriter)}, paired},
		"nested":  {files{"x.tar": tarred(files{"y.zip": zipped(pair)})}, paired},
		"zst":     {files{"a.txt.zst": compressed("water", zstdWriter)}, []string{"a [:water]"}},
		"bz2":     {files{"a.txt.bz2": "\x42\x5a\x68\x39\x31\x41\x59\x26\x53\x59\x6a\xde\x78\x43\x00\x00\x02\x01\x80\x22\x00\x14\x80\x20\x00\x30\xcd\x00\xc1\xa0\x6c\x71\x77\x24\x53\x85\x09\x06\xad\xe7\x84\x30"}, []string{"a [:water]"}},
		"names":   {files{"x.zip": zipped(files{"caf\xe9.txt": "one", `d\e.txt`: "two"})}, []string{"cafe [:one]", "e [:two]"}},
		"escapes": {files{"x.zip": zipped(files{"../../a.txt": "one", "/a.txt": "two"})}, []string{"a [:one]", "a [:two]"}},
		"cut tar": {
			files{"x.tar": tarred(files{"a.txt": "water", "b.txt": strings.Repeat("foam ", 100)})[:2000]},
			[]string{"a [:water]", "top/x.tar: the file is cut short"},
		},
	})
}

func TestNamedFilesAreReadTogether(t *testing.T) {
	dir := files{"a.txt": "water", "a.xml": marcXML("1", "Locks"), "b.txt": "not named"}.write(t)
	paths := []string{filepath.Join(dir, "a.xml"), filepath.Join(dir, "gone.txt"), filepath.Join(dir, "a.txt"), filepath.Join(dir, "a.txt")}
	got := outline(ingest.Walk(t.Context(), paths))
	if len(got) != 3 || !strings.Contains(got[0], "gone.txt: ") || got[1] != "a [:water]" || got[2] != "a Locks" {
		t.Errorf("got %q", got)
	}
}

func TestProgressAddsUp(t *testing.T) {
	paths := []string{files{
		"a.txt": "water", "b/c.zip": zipped(files{"d.txt": "foam"}), "b/cover.jpg": "x", "e.bin": "\x00\x01\x02",
		"k/mets.xml": metsXML("", "p.xml"), "k/p.xml": altoXML("one"),
		"s_djvu.xml": djvuXML(map[int]string{1: "one"}), "s_scandata.xml": scandata,
	}.write(t)}
	var done int64
	outline(ingest.Walk(t.Context(), paths, ingest.WithProgress(func(n int64) { done += n })))
	if size := ingest.Size(t.Context(), paths); size == 0 || done != size {
		t.Errorf("progress came to %d of %d", done, size)
	}
}

func TestStops(t *testing.T) {
	batch := files{"a.jsonl": `{"id":1,"text":"a"}` + "\n" + `{"id":2,"text":"b"}` + "\nbad", "b.txt": "water"}
	for range batch.walk(t.Context()) {
		break // Yielding again would panic.
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var errs []error
	for _, err := range batch.walk(ctx) {
		errs = append(errs, err)
		cancel()
	}
	if len(errs) != 2 || !errors.Is(errs[1], context.Canceled) {
		t.Errorf("a cancelled walk gave %v", errs)
	}
}

func TestDetectsLanguage(t *testing.T) {
	for text, want := range map[string]string{
		"The barge waits in the lock until the water has risen to the level of the upper reach, and it goes on.":                                                                  "en",
		"La péniche attend dans l'écluse que l'eau soit montée au niveau du bief supérieur, puis elle continue son voyage vers la ville où les marchands attendent leur charbon.": "fr",
		"Der Kahn wartet in der Schleuse, bis das Wasser auf die Höhe des oberen Kanals gestiegen ist, und fährt dann weiter in die Stadt, wo die Händler auf ihre Kohle warten.": "de",
		"Navis in fossa manet, cum aqua nondum ad summum venerit; sed nautae, quod frumentum ex agris ferunt, ad urbem properant.":                                                "la",
		"Shr 12 cts vs 9 cts Net 1,200 vs 900 Revs 14.2 mln vs 11.0 mln Avg shrs 100 vs 98":                                                                                       "",
	} {
		if got := only(t, files{"a.txt": text}).Text.Language; got != want {
			t.Errorf("%.20s: got %q, want %q", text, got, want)
		}
	}
}

// only returns the one item that has a text.
func only(t *testing.T, f files) (found model.Item) {
	t.Helper()
	for item, err := range f.walk(t.Context()) {
		if err != nil {
			t.Fatal(err)
		}
		if item.Text != nil {
			found = item
		}
	}
	return found
}
