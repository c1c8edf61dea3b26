package index

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/jackc/pgx/v5"
	"pgregory.net/rapid"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/query"
	"github.com/polyshelf/polyshelf/store"
	"github.com/polyshelf/polyshelf/store/storetest"
)

func check(t interface {
	Helper()
	Fatal(...any)
}, err error,
) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, dir string, st *store.Store) *Index {
	t.Helper()
	ix := New(dir, st)
	t.Cleanup(ix.Close)
	return ix
}

// otherLibrary returns a store whose ID differs from that of the tests' template.
func otherLibrary(t *testing.T) *store.Store {
	t.Helper()
	url := storetest.URL(t)
	conn, err := pgx.Connect(t.Context(), url)
	check(t, err)
	_, err = conn.Exec(t.Context(), `UPDATE library SET id = DEFAULT`)
	check(t, errors.Join(err, conn.Close(t.Context())))
	st, err := store.Open(t.Context(), url)
	check(t, err)
	t.Cleanup(st.Close)
	return st
}

// expectBooks brings an index up to date and checks which books have a term.
func expectBooks(t *testing.T, ix *Index, typed string, want ...model.Book) {
	t.Helper()
	check(t, ix.Sync(t.Context()))
	found, err := ix.Find(t.Context(), Lookup{Terms: query.Parse(typed)})
	check(t, err)
	var got, ids []model.BookID
	for _, p := range found[0] {
		got = append(got, p.Book)
	}
	for _, b := range want {
		ids = append(ids, b.ID)
	}
	if slices.Sort(got); !slices.Equal(got, ids) {
		t.Errorf("%s is in books %v, want %v", typed, got, ids)
	}
}

func TestPlaces(t *testing.T) {
	st := storetest.New(t)
	storetest.PutBook(t, st, "canals", model.Record{Title: "Canals"},
		"The canal and the govern-\nment of the canals.", "", "A café by the lock", "gate of the Canal, aque-", "duct", "Tolls, 4, 17")
	ix := open(t, t.TempDir(), st)
	check(t, ix.Sync(t.Context()))
	for typed, want := range map[string][]Place{
		`canal`:               {{0, 1, false}, {0, 8, false}, {3, 3, false}},
		`"canals"`:            {{0, 8, false}},
		`"the canal"`:         {{0, 0, false}, {3, 2, false}},
		`governments`:         {{0, 4, false}},
		`"the government of"`: {{0, 3, false}},
		`CAFE`:                {{2, 1, false}},
		`"lock gate"`:         {{2, 4, false}},
		`aqueduct`:            {{3, 4, false}},
		`tolls`:               {{5, 0, true}},
		`"canal the"`:         nil,
	} {
		found, err := ix.Find(t.Context(), Lookup{Terms: query.Parse(typed), Places: true})
		check(t, err)
		var got []Place
		for _, p := range found[0] {
			got = p.Places
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: %s", typed, diff)
		}
	}
}

func TestPhrasesAcrossSegments(t *testing.T) {
	st := storetest.New(t)
	ix := open(t, t.TempDir(), st)
	var want []model.Book
	for i, c := range []struct {
		text  string
		found bool
	}{
		{"the origin of species of the the", true},
		{"species of the origin", false},
		{"the origin and species of the", false},
		{"of the the ori-\ngin of spe-\ncies of the", true},
		{"the origin of of species", false},
	} {
		if book := storetest.PutBook(t, st, strconv.Itoa(i), model.Record{}, c.text); c.found {
			want = append(want, book)
		}
		expectBooks(t, ix, `"the origin of species"`, want...)
	}
	found, err := ix.Find(t.Context(), Lookup{Terms: query.Parse(`"of the"`), Books: []model.BookID{want[1].ID}})
	if check(t, err); len(found[0]) != 1 || found[0][0].Counts[query.Text] != 2 {
		t.Errorf("got %v", found)
	}
}

func TestFieldsAndLanguages(t *testing.T) {
	st := storetest.New(t)
	english := storetest.PutBook(t, st, "a", model.Record{Title: "Horses", Authors: []string{"Sewell, Anna", "Youatt, William"}}, "Chevaux.")
	french := storetest.PutBook(t, st, "b", model.Record{Title: "Écuries", Language: "fr", Description: "Horses."}, "Les chevaux.")
	ix := open(t, t.TempDir(), st)
	expectBooks(t, ix, "cheval", french)
	expectBooks(t, ix, "chevaux", english, french)
	expectBooks(t, ix, "horses", english, french)
	expectBooks(t, ix, "title:horse", english)
	expectBooks(t, ix, "title:ecuries", french)
	expectBooks(t, ix, `author:"sewell anna"`, english)
	expectBooks(t, ix, `author:"anna youatt"`)
}

func TestIndexAgreesWithHighlighter(t *testing.T) {
	st := storetest.New(t)
	words := rapid.SampledFrom([]string{"lock", "Locks", "gate", "lock-\ngate", "lockgate", "é", "e", "運河", "河"})
	pages := make([]string, 40)
	for i := range pages {
		pages[i] = strings.Join(rapid.SliceOfN(words, 0, 12).Example(i), " ") + " end"
	}
	storetest.PutBook(t, st, "book", model.Record{}, pages...)
	ix := open(t, t.TempDir(), st)
	check(t, ix.Sync(t.Context()))
	rapid.Check(t, func(r *rapid.T) {
		quote := rapid.SampledFrom([]string{"", `"`}).Draw(r, "quote")
		q := query.Parse(quote + strings.Join(rapid.SliceOfN(words, 1, 4).Draw(r, "words"), " "))[:1]
		found, err := ix.Find(t.Context(), Lookup{Terms: q, Places: true})
		check(r, err)
		for n, page := range pages {
			indexed := len(found[0]) > 0 && slices.ContainsFunc(found[0][0].Places, func(p Place) bool { return int(p.Page) == n })
			if marked := len(q.Spans(page, "en")) > 0; marked != indexed {
				r.Fatalf("in %q, %v is highlighted: %v, but found: %v", page, q, marked, indexed)
			}
		}
	})
}

func TestSpellings(t *testing.T) {
	st := storetest.New(t)
	storetest.PutBook(t, st, "a", model.Record{Title: "Species"}, "canal canal candle candle canoe")
	storetest.PutBook(t, st, "b", model.Record{}, "candle candle")
	ix := open(t, t.TempDir(), st)
	check(t, ix.Sync(t.Context()))
	for typo, want := range map[string][]Word{"speceis": {{"species", 1}}, "spicees": {{"species", 1}}, "kanel": nil} {
		got, err := ix.Similar(t.Context(), typo)
		if check(t, err); !slices.Equal(got, want) {
			t.Errorf("%s is like %v, want %v", typo, got, want)
		}
	}
	got, err := ix.Complete(t.Context(), Beginning{Prefix: "can", Likely: []string{"canal", "canary"}})
	if check(t, err); !slices.Equal(got, []Word{{"candle", 2}, {"canal", 1}}) {
		t.Errorf("completions are %v", got)
	}
}

func TestFollowsChanges(t *testing.T) {
	st := storetest.New(t)
	first, second := open(t, t.TempDir(), st), open(t, t.TempDir(), st)
	expectBooks(t, first, "bees")
	book := storetest.PutBook(t, st, "a", model.Record{}, "bees")
	expectBooks(t, first, "bees", book)
	storetest.PutBook(t, st, "a", model.Record{}, "wasps")
	for _, ix := range []*Index{first, second} {
		expectBooks(t, ix, "bees")
		expectBooks(t, ix, "wasps", book)
	}
	check(t, st.EditCatalogue(t.Context(), func(tx *store.Store) error {
		entry, err := tx.Entry(t.Context(), "a")
		check(t, err)
		entry.Withdrawn = true
		return tx.PutEntries(t.Context(), []*store.Entry{entry})
	}))
	expectBooks(t, first, "wasps")
}

func TestHandOver(t *testing.T) {
	for name, dir := range map[string]string{"short path": t.TempDir(), "long path": filepath.Join(t.TempDir(), strings.Repeat("long", 30))} {
		t.Run(name, func(t *testing.T) {
			st := storetest.New(t)
			book := storetest.PutBook(t, st, "a", model.Record{}, "bees")
			first, second, third := open(t, dir, st), open(t, dir, st), open(t, dir, st)
			expectBooks(t, first, "bees", book)
			later := storetest.PutBook(t, st, "b", model.Record{}, "bees")
			expectBooks(t, second, "bees", book, later)
			expectBooks(t, third, "wasps")
			if second.link.remote == nil {
				t.Fatal("two holders at once")
			}
			if err := open(t, dir, otherLibrary(t)).Sync(t.Context()); err == nil {
				t.Error("another library was given this one's index")
			}
			first.Close()
			expectBooks(t, third, "bees", book, later)
			expectBooks(t, second, "bees", book, later)
			if third.link.local == nil {
				t.Error("nobody took over")
			}
		})
	}
}

func TestRebuilds(t *testing.T) {
	rewrite := func(pattern string, change func([]byte) []byte) func(*testing.T, string) {
		return func(t *testing.T, dir string) {
			paths, _ := filepath.Glob(filepath.Join(dir, "bleve", pattern))
			data, err := os.ReadFile(paths[0])
			check(t, err)
			check(t, os.WriteFile(paths[0], change(data), 0o600))
			later := time.Now().Add(time.Minute) // A file system's clock may not have ticked yet.
			check(t, os.Chtimes(paths[0], later, later))
		}
	}
	for name, damage := range map[string]func(*testing.T, string){
		"deleted":           func(t *testing.T, dir string) { check(t, os.RemoveAll(dir)) },
		"garbled root":      rewrite("root.bolt", func(b []byte) []byte { return bytes.Repeat([]byte("x"), len(b)) }),
		"truncated root":    rewrite("root.bolt", func(b []byte) []byte { return b[:2*os.Getpagesize()] }),
		"empty root":        rewrite("root.bolt", func([]byte) []byte { return nil }),
		"truncated segment": rewrite("*.zap", func(b []byte) []byte { return b[:len(b)/2] }),
		"one bit":           rewrite("*.zap", func(b []byte) []byte { b[len(b)/3] ^= 1; return b }),
		"missing segment": func(t *testing.T, dir string) {
			paths, _ := filepath.Glob(filepath.Join(dir, "bleve", "*.zap"))
			check(t, os.Remove(paths[0]))
		},
		"foreign": func(t *testing.T, dir string) {
			other := otherLibrary(t)
			ix := open(t, dir, other)
			expectBooks(t, ix, "wasps", storetest.PutBook(t, other, "b", model.Record{}, "wasps"))
			ix.Close()
		},
	} {
		t.Run(name, func(t *testing.T) {
			st, dir := storetest.New(t), t.TempDir()
			book := storetest.PutBook(t, st, "a", model.Record{}, "bees")
			ix := open(t, dir, st)
			expectBooks(t, ix, "bees", book)
			ix.Close()
			damage(t, dir)
			expectBooks(t, open(t, dir, st), "bees", book)
		})
	}
}

func TestOnlyACheckRereadsUnchangedFiles(t *testing.T) {
	st, dir := storetest.New(t), t.TempDir()
	book := storetest.PutBook(t, st, "a", model.Record{}, "bees")
	ix := open(t, dir, st)
	expectBooks(t, ix, "bees", book)
	ix.Close()

	paths, _ := filepath.Glob(filepath.Join(dir, "bleve", "*.zap"))
	before, err := os.Stat(paths[0])
	check(t, err)
	data, err := os.ReadFile(paths[0])
	check(t, err)
	data[len(data)-1] ^= 1
	check(t, os.WriteFile(paths[0], data, 0o600))
	check(t, os.Chtimes(paths[0], before.ModTime(), before.ModTime()))

	ix = open(t, dir, st)
	expectCount := func(want int) {
		t.Helper()
		got, err := ix.Count(t.Context())
		if check(t, err); got != want {
			t.Errorf("the index has %d books, want %d", got, want)
		}
	}
	expectCount(1)
	check(t, ix.Check(t.Context()))
	expectCount(0)
	expectBooks(t, ix, "bees", book)
}

// Bleve removes the files that it has merged, even while a long check has yet to read them.
func TestACheckPassesOverRemovedFiles(t *testing.T) {
	st, dir := storetest.New(t), t.TempDir()
	ix := open(t, dir, st)
	expectBooks(t, ix, "bees", storetest.PutBook(t, st, "a", model.Record{}, "bees"))
	holder := ix.link.local
	paths, _ := filepath.Glob(filepath.Join(dir, "bleve", "*.zap"))
	check(t, os.Remove(paths[0]))
	if check(t, ix.Check(t.Context())); ix.link.local != holder {
		t.Error("the index was closed")
	}
}

func TestRebuildsWhileOpen(t *testing.T) {
	for name, damage := range map[string]func(root string) error{
		"deleted": func(root string) error { return os.RemoveAll(filepath.Dir(filepath.Dir(root))) },
		"garbled root": func(root string) error {
			file, err := os.OpenFile(root, os.O_WRONLY, 0)
			if err != nil {
				return err
			}
			_, err = file.Write(bytes.Repeat([]byte("x"), 2*os.Getpagesize()))
			return errors.Join(err, file.Close())
		},
	} {
		t.Run(name, func(t *testing.T) {
			st, dir := storetest.New(t), t.TempDir()
			book := storetest.PutBook(t, st, "a", model.Record{}, "bees")
			ix := open(t, dir, st)
			expectBooks(t, ix, "bees", book)
			check(t, damage(filepath.Join(dir, "bleve", "root.bolt")))
			expectBooks(t, ix, "bees", book, storetest.PutBook(t, st, "b", model.Record{}, "bees"))
		})
	}
}
