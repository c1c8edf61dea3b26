package search_test

import (
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"weak"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/query"
	"github.com/polyshelf/polyshelf/search"
	"github.com/polyshelf/polyshelf/store"
	"github.com/polyshelf/polyshelf/store/storetest"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readJSON[T any](t *testing.T, path string) (value T) {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	check(t, json.Unmarshal(data, &value))
	return value
}

// searcherOf indexes a store, and searches it as edit leaves its contents.
func searcherOf(t *testing.T, st *store.Store, lexicon *model.Lexicon, edit func(*collection.Contents)) *search.Searcher {
	t.Helper()
	engine := search.Open(t.TempDir(), st)
	t.Cleanup(engine.Close)
	check(t, engine.Sync(t.Context()))
	books, err := st.Books(t.Context())
	check(t, err)
	contents := collection.Contents{Books: books}
	if edit != nil {
		edit(&contents)
	}
	return engine.Searcher(collection.New(contents), lexicon)
}

func catalogue(t *testing.T) *store.Store {
	t.Helper()
	st := storetest.New(t)
	for _, b := range readJSON[[]struct {
		model.Record
		Key             string
		Subjects, Pages []string
	}](t, "testdata/books.json") {
		for _, subject := range b.Subjects {
			b.Headings = append(b.Headings, model.Heading{Parts: strings.Split(subject, " -- ")})
		}
		storetest.PutBook(t, st, b.Key, b.Record, b.Pages...)
	}
	return st
}

func ask(t *testing.T, s *search.Searcher, parameters string) *query.Results {
	t.Helper()
	values, err := url.ParseQuery(parameters)
	check(t, err)
	results, err := s.Search(t.Context(), query.ParseRequest(values))
	check(t, err)
	return results
}

func expectKeys(t *testing.T, s *search.Searcher, parameters string, want ...string) *query.Results {
	t.Helper()
	results := ask(t, s, parameters)
	var keys []string
	for _, hit := range results.Hits {
		keys = append(keys, hit.Book.Key)
	}
	if !slices.Equal(keys, want) {
		t.Fatalf("%s finds %v, want %v", parameters, keys, want)
	}
	return results
}

func TestSearches(t *testing.T) {
	s := searcherOf(t, catalogue(t), nil, nil)
	for _, c := range readJSON[[]struct {
		Why, URL, Correction string
		Want                 []string
	}](t, "testdata/searches.json") {
		t.Run(c.Why, func(t *testing.T) {
			if got := expectKeys(t, s, c.URL, c.Want...).Correction; got != c.Correction {
				t.Errorf("the correction is %q, want %q", got, c.Correction)
			}
		})
	}
}

// bleve's own BM25 takes the mean length to be far too short, and fails this.
func TestLengthIsWeighedFairly(t *testing.T) {
	st := storetest.New(t)
	for key, text := range map[string]string{
		"ten-in-200": strings.Repeat("canal ", 10) + strings.Repeat("word ", 190),
		"one-in-30":  "canal " + strings.Repeat("word ", 29),
		"one-in-200": "canal " + strings.Repeat("word ", 199),
	} {
		storetest.PutBook(t, st, key, model.Record{}, text)
	}
	expectKeys(t, searcherOf(t, st, nil, nil), "q=canal", "ten-in-200", "one-in-30", "one-in-200")
}

func TestFacetCountsAreTheResultsOfChoosing(t *testing.T) {
	s := searcherOf(t, catalogue(t), nil, nil)
	all := ask(t, s, "q=gate market cafe")
	if len(all.Facets) != 4 {
		t.Fatalf("the facets are %v", all.Facets)
	}
	for _, f := range all.Facets {
		for _, v := range f.Values {
			filter := string(f.Facet) + "=" + v.Value
			with, without := ask(t, s, "q=gate market cafe&"+filter), ask(t, s, "q=gate market cafe&not_"+filter)
			if with.Total != v.Count || without.Total != all.Total-v.Count {
				t.Errorf("%s counts %d of %d, but keeps %d and leaves %d", filter, v.Count, all.Total, with.Total, without.Total)
			}
		}
	}
}

func TestOnlyTheSnapshotIsSearched(t *testing.T) {
	s := searcherOf(t, catalogue(t), nil, func(c *collection.Contents) {
		c.Books = slices.DeleteFunc(c.Books, func(b model.Book) bool { return b.Key == "waterways" })
	})
	expectKeys(t, s, "q=gate", "canals")
}

func TestCountsAreNeverQuoted(t *testing.T) {
	s := searcherOf(t, catalogue(t), nil, func(c *collection.Contents) {
		for i := range c.Books {
			c.Books[i].CountsOnly = true
		}
	})
	expectKeys(t, s, `q="lock gate"`)
	hit := expectKeys(t, s, "q=boats", "canals").Hits[0]
	pages, _, err := s.Inside(t.Context(), hit.Book, query.Parse("boats"))
	check(t, err)
	excerpts, err := s.Excerpts(t.Context(), hit.Book, "boats", pages)
	check(t, err)
	if hit.Pages != 2 || len(hit.Excerpts) > 0 || len(excerpts) != 2 || excerpts[0].Body != "" {
		t.Errorf("got %+v and %+v", hit, excerpts)
	}
}

func TestProseIsQuotedBeforeAnIndex(t *testing.T) {
	hit := expectKeys(t, searcherOf(t, catalogue(t), nil, nil), "q=comet", "indexed").Hits[0]
	if hit.Excerpts[0].Page != 1 {
		t.Errorf("got %+v", hit.Excerpts)
	}
}

func TestInside(t *testing.T) {
	s := searcherOf(t, catalogue(t), nil, nil)
	book := ask(t, s, "q=canals").Hits[0].Book
	for typed, want := range map[string][]int{
		"boat": {1, 2}, "boats lock": {2}, "boats -lock": {1}, "note lock": {1, 2}, "title:canals": nil, "": nil,
	} {
		hits, _, err := s.Inside(t.Context(), book, query.Parse(typed))
		check(t, err)
		var pages []int
		for _, hit := range hits {
			pages = append(pages, hit.Page)
		}
		if !slices.Equal(pages, want) {
			t.Errorf("%s is on pages %v, want %v", typed, pages, want)
		}
	}
}

func TestSuggest(t *testing.T) {
	s := searcherOf(t, catalogue(t), nil, nil)
	got, err := s.Suggest(t.Context(), "Inland wat")
	check(t, err)
	if len(got.Books) != 1 || got.Books[0].Key != "waterways" || !slices.Equal(got.Queries, []string{"Inland waterways"}) {
		t.Errorf("got %+v", got)
	}
}

// misreadings returns n different words with a prefix, which sort before any real one.
func misreadings(prefix string, n int) string {
	var words strings.Builder
	for i := range n {
		fmt.Fprintf(&words, "%saa%c%c%c ", prefix, 'a'+i/26/26, 'a'+i/26%26, 'a'+i%26)
	}
	return words.String()
}

func expectCompletion(t *testing.T, s *search.Searcher, typed, want string) {
	t.Helper()
	got, err := s.Suggest(t.Context(), typed)
	if check(t, err); len(got.Queries) == 0 || got.Queries[0] != want {
		t.Errorf("%s is completed as %v, want %s first", typed, got.Queries, want)
	}
}

func TestACommonWordIsCompletedAmongThousands(t *testing.T) {
	st := storetest.New(t)
	storetest.PutBook(t, st, "scan", model.Record{Title: "Cotton"}, strings.Repeat(misreadings("co", 5000), 2))
	storetest.PutBook(t, st, "clean", model.Record{Title: "Cotton"}, "mill")
	lexicon := &model.Lexicon{Vocabulary: model.Vocabulary{Words: []string{"cotton", "cow", "mill"}, Counts: []int32{2, 9, 1}}}
	expectCompletion(t, searcherOf(t, st, lexicon, nil), "co", "cotton")
}

func TestBlockedWordsWithAccentsAreNeverProposed(t *testing.T) {
	st := storetest.New(t)
	storetest.PutBook(t, st, "a", model.Record{}, "métis métis metre metre")
	s := searcherOf(t, st, nil, func(c *collection.Contents) { c.Curation.BlockedWords = []string{"métis"} })
	expectCompletion(t, s, "met", "metre")
	if got := ask(t, s, "q=mettis").Correction; got == "metis" {
		t.Errorf("the correction is %q", got)
	}
}

func TestEveryWordOfALongQueryCounts(t *testing.T) {
	results := expectKeys(t, searcherOf(t, catalogue(t), nil, nil), "q="+misreadings("x", 100)+"comet", "indexed")
	if len(results.Unknown) != 100 {
		t.Errorf("%d words are unknown", len(results.Unknown))
	}
}

func TestASnapshotHasOneSearcher(t *testing.T) {
	books := make([]model.Book, 5000)
	for i := range books {
		books[i] = model.Book{ID: model.BookID(i + 1), Key: fmt.Sprint(i)}
	}
	engine, snapshot := search.Open(t.TempDir(), nil), collection.New(collection.Contents{Books: books})
	searchers := make([]*search.Searcher, 8)
	var readers sync.WaitGroup
	for i := range searchers {
		readers.Go(func() { searchers[i] = engine.Searcher(snapshot, nil) })
	}
	readers.Wait()
	if n := len(slices.Compact(searchers)); n != 1 {
		t.Errorf("%d searchers were made", n)
	}
}

func TestAReplacedSnapshotIsFreed(t *testing.T) {
	engine, lexicon := search.Open(t.TempDir(), nil), new(model.Lexicon)
	searched := func() weak.Pointer[collection.Snapshot] {
		snapshot := collection.New(collection.Contents{})
		engine.Searcher(snapshot, lexicon)
		return weak.Make(snapshot)
	}
	earlier, later := searched(), searched()
	if runtime.GC(); earlier.Value() != nil || later.Value() == nil {
		t.Errorf("the earlier snapshot is at %p, and the later at %p", earlier.Value(), later.Value())
	}
	runtime.KeepAlive(engine)
}
