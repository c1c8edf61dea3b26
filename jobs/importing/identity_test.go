package importing_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/polyshelf/polyshelf/jobs/importing"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/store"
)

func TestChangedFileUpdatesItsBook(t *testing.T) {
	s := newCatalogue(t)
	s.take("added", text("/a/my_notes.txt", prose("old")))
	old, err := s.store.Entry(t.Context(), "my_notes")
	s.check(err)
	s.take("updated", text("/a/my_notes.txt", prose("new")))
	s.holds("my_notes|my notes||new")

	tokens, err := s.store.Tokens(t.Context(), []string{old.Digest})
	s.check(err)
	if tokens[0] == nil {
		t.Error("the old tokens are gone, though a run may need them")
	}
}

func TestCopiesChangeNothing(t *testing.T) {
	s := newCatalogue(t)
	s.take("added paired", text("/a/bees.txt", prose("bees")), record("/a/bees.xml", "bees", "Bees"))
	s.take("updated", record("/new/bees.xml", "bees", "On bees"))
	before := s.revision()
	s.take("unchanged unchanged", text("/b/bees.txt", prose("bees")), record("/b/bees.xml", "bees", "Bees"))
	s.equal(s.revision(), before)

	s.take("updated", text("/b/bees.txt", "Revised "+prose("bees")))
	s.take("unchanged", text("/a/bees.txt", prose("bees")))
	s.holds("bees|On bees||Revised")
}

func TestCopyThatBecomesAnotherBookLeavesTheOriginal(t *testing.T) {
	s := newCatalogue(t)
	s.take("added unchanged", text("/a/book.txt", prose("bees")), text("/b/book.txt", prose("bees")))
	outcomes := s.take("added", text("/b/book.txt", prose("canals")))
	s.holds("book|book||bees", outcomes[0].Key+"|book||canals")
}

func TestNamesakesAreKeptApart(t *testing.T) {
	for name, items := range map[string][]model.Item{
		"two folders":    {text("/a/book.txt", prose("bees")), text("/b/book.txt", prose("canals"))},
		"two formats":    {text("/a/book.txt", prose("bees")), text("/a/book.pdf", prose("canals"))},
		"one file":       {line("/a/d.jsonl", "1", "", prose("bees")), line("/a/d.jsonl", "1", "", prose("canals"))},
		"two uploads":    {text("upload:1/book.txt", prose("bees")), text("upload:2/book.txt", prose("canals"))},
		"one identifier": {gutenberg(text("/a/1.txt", prose("bees")), "1"), gutenberg(text("/b/1.txt", prose("canals")), "1")},
		"no texts":       {line("/a.jsonl", "1", "Bees", ""), line("/b.jsonl", "1", "Canals", "")},
	} {
		t.Run(name, func(t *testing.T) {
			s := newCatalogue(t)
			outcomes := s.take("added added", items...)
			if first, second := outcomes[0].Key, outcomes[1].Key; first != items[0].Key || !strings.HasPrefix(second, first+"-") {
				t.Errorf("the keys are %s and %s", first, second)
			}
			s.equal(len(s.summary()), 2)
		})
	}
}

func TestALikeTextIsTheSameBookOnlyIfItsFileHasMoved(t *testing.T) {
	s, first := newCatalogue(t), filepath.Join(t.TempDir(), "book.txt")
	s.check(os.WriteFile(first, nil, 0o600))
	s.take("added", text(first, prose("bees")))
	moved := text(filepath.Join(t.TempDir(), "book.txt"), "Revised "+prose("bees"))
	foretold, err := importing.Run(t.Context(), s.store, each(moved), importing.Options{DryRun: true})
	s.check(err)
	s.equal(model.TallyOf(foretold), model.Tally{model.Added: 1})

	s.check(os.Remove(first))
	s.take("updated", moved)
	s.holds("book|book||Revised")
}

func TestOtherFormsOfABookJoinIt(t *testing.T) {
	revised := "Revised " + prose("bees")
	for name, items := range map[string][]model.Item{
		"another format": {text("/a/book.txt", prose("bees")), text("/a/book.epub", revised)},
		"uploaded again": {text("upload:1/book.txt", prose("bees")), text("upload:2/book.txt", revised)},
		"one identifier": {gutenberg(text("/a/1.txt", prose("bees")), "1"), gutenberg(text("/b/1.txt", revised), "1")},
		"text at last":   {line("/a.jsonl", "1", "Bees", ""), line("/b.jsonl", "1", "Bees", revised)},
	} {
		t.Run(name, func(t *testing.T) {
			s := newCatalogue(t)
			s.take("added updated", items...)
			if books := s.summary(); len(books) != 1 || !strings.HasSuffix(books[0], "|Revised") {
				t.Errorf("the books are %q", books)
			}
		})
	}
}

func TestPrintedPagesAreNotGivenUp(t *testing.T) {
	s := newCatalogue(t)
	printed := text("/a/book.pdf", "Printed "+prose("bees"))
	printed.Text.Pagination = model.PagesPrinted
	s.take("added", printed)
	s.take("unchanged", text("/a/book.txt", prose("bees")))
	s.holds("book|book||Printed")
}

func TestNewPageLabelsUpdateTheBook(t *testing.T) {
	s := newCatalogue(t)
	item := text("/a/book.txt", prose("bees"))
	s.take("added", item)
	item.Text.Pages[0].Label = "xii"
	s.take("updated", item)
	book, err := s.store.Entry(t.Context(), "book")
	s.check(err)
	s.equal(book.Numbering.Find("XII"), 1)
}

func TestStaffEditsOutlastImports(t *testing.T) {
	s := newCatalogue(t)
	s.take("added paired", text("/a/bees.txt", prose("bees")), record("/a/bees.xml", "bees", "Bess"))
	amend := func(fn func(*store.Entry)) { s.check(s.store.AmendEntry(t.Context(), "bees", fn)) }
	amend(func(e *store.Entry) { e.Correction.Title, e.Withdrawn = new("Bees"), true })

	s.take("updated updated", text("/a/bees.txt", prose("hives")), record("/a/bees.xml", "bees", "Besses", "Honey"))
	s.take("unchanged", text("/moved/bees.txt", prose("hives")))
	s.holds()
	amend(func(e *store.Entry) { e.Withdrawn = false })
	s.holds("bees|Bees|Honey|hives")
}

func TestWhatPostgresRefusesIsMended(t *testing.T) {
	s := newCatalogue(t)
	item := line("/a/\xff.jsonl", "1", "Be\x00es", "h\xffad body\x00text")
	item.Text.Pages[0].Head = 5
	item.Record.Year, item.Record.Headings = 1<<40, []model.Heading{{Parts: []string{"a\x00b"}}}
	s.take("added", item)
	s.holds("1|Be es|a b|h\uFFFDad")
	pages, err := s.store.Pages(t.Context(), 1, 1, 1)
	s.check(err)
	s.equal(pages[0].Body(), "body text")
}
