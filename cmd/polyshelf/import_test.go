package main

import (
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/polyshelf/polyshelf/ingest/sample"
	"github.com/polyshelf/polyshelf/library/librarytest"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/store/storetest"
)

// booklet returns one of the sample's texts.
func booklet(t *testing.T, n int) string {
	t.Helper()
	names, err := fs.Glob(sample.Files, "*.txt")
	check(t, err)
	data, err := fs.ReadFile(sample.Files, names[n])
	check(t, err)
	return string(data)
}

func TestMessyBatch(t *testing.T) {
	t.Parallel()
	url := storetest.URL(t)
	term, lib := newTerminal(t, url), librarytest.Open(t, url)
	dir := folderOf(t, map[string]string{
		"good.txt":     booklet(t, 0),
		"rescan.txt":   strings.ReplaceAll(booklet(t, 0), "which", "wbich"),
		"unpaged.txt":  strings.ReplaceAll(booklet(t, 1), "\f", "\n\n"),
		"empty.txt":    "",
		"latin1.txt":   "The caf\xe9 stood by the lock, and the boatmen took their dinner there.",
		"broken.mrc":   "00714cam  2200205 a 4500001001",
		"abeilles.txt": strings.Repeat("Les abeilles quittent la ruche dès que le soleil a séché les fleurs de la prairie.\n\n", 20),
		"list.csv":     "id,title\ngood,A Good Book\nlost,A Lost Book\n",
	})

	mustMatch(t, term.run("import", "--dry-run", dir),
		`^added .*good.txt.*printed pages`, `unpaged.txt.*invented pages`,
		`^skipped .*empty.txt: .*empty`, `^skipped .*broken.mrc: \w`, `^waiting .*A Lost Book`, `nothing was changed: 5 added`)
	if books, err := lib.Store.Books(t.Context()); err != nil || len(books) != 0 {
		t.Fatalf("the dry run left %d books: %v", len(books), err)
	}

	mustMatch(t, term.run("import", dir), `^5 added, 1 paired with a new book, 1 waiting for a text, 2 skipped.$`, `empty.txt: `, `A Lost Book`)
	first, err := lib.Snapshot(t.Context())
	check(t, err)
	if b := first.Book("good"); b.Title != "A Good Book" || b.Pagination != model.PagesPrinted {
		t.Errorf("the good book is %+v", b.Book)
	}
	if first.Book("unpaged").Pagination != model.PagesInvented || first.Book("abeilles").Language != "fr" {
		t.Errorf("misjudged: %+v or %+v", first.Book("unpaged").Book, first.Book("abeilles").Book)
	}

	stdout, _, status := term.try("import", "--strict", dir)
	mustMatch(t, stdout, `^6 unchanged, 1 waiting for a text, 2 skipped.$`)
	if again, err := lib.Snapshot(t.Context()); err != nil || again != first || status != exitFailed {
		t.Errorf("the strict repeat had status %d, or changed the library: %v", status, err)
	}
}

func TestSpreadsheetNamesFilesInFolders(t *testing.T) {
	t.Parallel()
	term, dir := newTerminal(t, storetest.URL(t)), t.TempDir()
	check(t, os.CopyFS(dir, fstest.MapFS{
		"list.csv":    {Data: []byte("file,title\nx/notes.txt,Bees\n.\\y\\notes.txt,Canals\nz/text.txt,Bread\n")},
		"notes.txt":   {Data: []byte("Nothing describes this.")},
		"x/notes.txt": {Data: []byte("The hive swarms.")},
		"y/notes.txt": {Data: []byte("The lock fills.")},
		"z/text.txt":  {Data: []byte("The dough rises.")},
	}))
	mustMatch(t, term.run("import", "--verbose", dir),
		`x.notes.txt \S+ Bees `, `y.notes.txt \S+ Canals `, `text.txt \[z\] Bread `, `^4 added, 3 paired with a new book.$`)
	mustMatch(t, term.run("search", "describes"), `\Anotes\tnotes\n\z`)
}

func TestAccentsMakeOneHeadingThatPlainLettersFind(t *testing.T) {
	t.Parallel()
	url := storetest.URL(t)
	term := newTerminal(t, url)
	record := func(heading string) string { return "=LDR  00000nam\n=245  00$aSermons\n=650  \\0$a" + heading + "\n" }
	term.run("import", folderOf(t, map[string]string{
		"a.txt": "The monks rise early.", "a.mrk": record("Therav\u0101da Buddhism."),
		"b.txt": "The temple is old.", "b.mrk": record("Therava\u0304da Buddhism"),
	}))
	for _, query := range []string{"theravada", "Therava\u0304da", "subject:therav\u0101da"} {
		mustMatch(t, term.run("search", query), `^a\t`, `^b\t`)
	}
	snapshot, err := librarytest.Open(t, url).Snapshot(t.Context())
	check(t, err)
	if subjects := snapshot.Subjects; len(subjects) != 1 || len(subjects[0].Books) != 2 {
		t.Errorf("the subjects are %+v", subjects)
	}
}

func TestKilledImportLosesNothing(t *testing.T) {
	t.Parallel()
	url := storetest.URL(t)
	term, lib := newTerminal(t, url), librarytest.Open(t, url)
	const total = 3500
	var lines strings.Builder
	for i := range total {
		fmt.Fprintf(&lines, `{"id": "%d", "title": "Letter %[1]d", "text": "Dear sir, the barge number %[1]d is late."}`+"\n", i)
	}
	dir := folderOf(t, map[string]string{"letters.jsonl": lines.String()})
	count := func(sql string) (n int) {
		check(t, lib.Store.Pool().QueryRow(t.Context(), `SELECT count(*) FROM `+sql).Scan(&n))
		return n
	}

	for stored := 0; stored < total; {
		cmd := term.command("import", dir)
		term.start(cmd)
		eventually(t, "a batch", func() bool { return count("books") > stored })
		_, _ = cmd.Process.Kill(), cmd.Wait() // It may have finished.
		stored = count("books")
		if n := count(`books b WHERE digest NOT IN (SELECT digest FROM tokens) OR id NOT IN (SELECT book_id FROM pages)
			OR id NOT IN (SELECT book_id FROM accessions)`); n > 0 {
			t.Fatalf("%d books are incomplete", n)
		}
	}
	mustMatch(t, term.run("import", dir), `^3500 unchanged.$`)
	if n := count("books"); n != total {
		t.Errorf("there are %d books", n)
	}
}
