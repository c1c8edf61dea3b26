package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/polyshelf/polyshelf/store/storetest"
)

func TestSearch(t *testing.T) {
	t.Parallel()
	term := newTerminal(t, storetest.URL(t))
	term.run("import", folderOf(t, map[string]string{"books.jsonl": `{"id": "hives", "title": "Hives", "text": "Bees and more bees."}
{"id": "nests", "title": "Nests", "text": "Wasps are not bees."}`}))
	queries := folderOf(t, map[string]string{
		"good.tsv": "\ufeffq1\tbees\r\n\r\n\"q2\"\ttitle: -wasps\r\nq3\txyzzy\r\n",
		"bad.tsv":  "q1\tbees\nq2,wasps\n",
	})
	trec := []string{"search", "--format", "trec", "--queries"}

	mustMatch(t, term.run("search", "--", "bees", "-wasps"), `\Ahives\tHives\n\z`)
	mustMatch(t, term.run(append(trec, filepath.Join(queries, "good.tsv"), "--limit", "1")...),
		`\Aq1 Q0 hives 1 [\d.]+ polyshelf\nq2 Q0 nests 1 [\d.]+ polyshelf\n\z`)
	_, complaint, _ := term.try(append(trec, filepath.Join(queries, "bad.tsv"))...)
	mustMatch(t, complaint, `bad.tsv, line 2: .*tab`)
}

func TestIndexOutlivesItsHolder(t *testing.T) {
	t.Parallel()
	term := newTerminal(t, storetest.URL(t))
	finds := func(site string) func() bool {
		return func() bool { return strings.Contains(pageAt(t, site+"/search?q=bees"), "/books/hives") }
	}
	holder, first := term.serve()
	pageAt(t, first+"/search?q=bees")
	_, second := term.serve()
	term.run("import", folderOf(t, map[string]string{"hives.txt": "Bees and more bees."}))
	eventually(t, "the book to be found through the holder", finds(second))

	check(t, holder.Process.Kill())
	mustMatch(t, term.run("search", "bees"), `^hives\t`)
	eventually(t, "the book to be found after the holder was killed", finds(second))
}
