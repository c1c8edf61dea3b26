package importing_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/polyshelf/polyshelf/ingest"
	"github.com/polyshelf/polyshelf/jobs/importing"
	"github.com/polyshelf/polyshelf/model"
)

func TestOrderOfArrivalDoesNotMatter(t *testing.T) {
	guessed := gutenberg(text("/g/lincoln.txt", prose("lincoln")), "7")
	guessed.Record.Title = "A guess"
	byNumber := record("/c/all.xml", "ocm1", "Lincoln: a life")
	byNumber.Record.AddIdentifier(model.Identifier{Scheme: model.SchemeGutenberg, Value: "7"})
	items := []model.Item{
		guessed, gutenberg(record("/c/all.csv", "", "Lincoln", "Presidents"), "7"), byNumber,
		text("/a/bees.txt", prose("bees")), record("/a/bees.xml", "b1", "Bees", "Honey"), record("/c/more.csv", "bees", "Bess", "Wax"),
		line("/d/docs.jsonl", "9", "Empty", ""), record("/c/other.csv", "absent", "No text"),
	}
	for seed := range uint64(6) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			shuffled := slices.Clone(items)
			rand.New(rand.NewPCG(seed, 0)).Shuffle(len(items), func(i, j int) { shuffled[i], shuffled[j] = shuffled[j], shuffled[i] })
			s := newCatalogue(t)
			for batch := range slices.Chunk(shuffled, 1+int(seed)) {
				s.take("", batch...)
			}
			s.holds("9|Empty||", "bees|Bees|Honey|bees", "pg7|Lincoln: a life|Presidents|lincoln")
			unmatched, err := s.store.UnmatchedRecords(t.Context())
			s.check(err)
			s.equal(unmatched, []model.Outcome{{Source: "/c/other.csv", Status: model.Waiting, Key: "absent", Title: "No text"}})
		})
	}
}

func TestRecordMovesToTheTextBesideIt(t *testing.T) {
	s := newCatalogue(t)
	s.take("added", text("/a/book.txt", prose("bees")))
	s.take("updated", record("/b/book.xml", "book", "Canals"))
	outcomes := s.take("added", text("/b/book.txt", prose("canals")))
	s.holds("book|book||bees", outcomes[0].Key+"|Canals||canals")

	s.take("updated", record("/export/all.xml", outcomes[0].Key, "On canals"))
	s.holds("book|book||bees", outcomes[0].Key+"|On canals||canals")
}

func TestChangedRecordReplacesItself(t *testing.T) {
	s := newCatalogue(t)
	s.take("paired added", record("/a/all.csv", "bees", "Bees", "Honey", "Wax"), text("/a/bees.txt", prose("bees")))
	s.take("updated", record("/a/all.csv", "bees", "Bees", "Wax"))
	s.holds("bees|Bees|Wax|bees")
	s.take("updated", record("/a/newer.csv", "bees", "The bee"))
	s.take("unchanged", record("/a/all.csv", "bees", "Bees", "Wax"))
	s.holds("bees|The bee||bees")
}

func TestLargeCatalogueBesideFewTexts(t *testing.T) {
	s := newCatalogue(t)
	var items []model.Item
	for i := range 1500 {
		items = append(items, gutenberg(record("/g/catalog.csv", "", fmt.Sprint("Title ", i)), fmt.Sprint(i+1)))
	}
	items = append(items, gutenberg(text("/g/pg3.txt", prose("third")), "3"), text("/g/stray.txt", prose("stray")))
	outcomes := s.take("", items...)
	s.equal(model.TallyOf(outcomes), model.Tally{model.Added: 2, model.Paired: 1, model.Waiting: 1499})
	s.equal([]bool{outcomes[1500].Uncatalogued, outcomes[1501].Uncatalogued}, []bool{false, true})
	s.holds("pg3|Title 2||third", "stray|stray||stray")
}

func TestErrors(t *testing.T) {
	s := newCatalogue(t)
	broken := errors.New("the service has gone")
	outcomes, err := importing.Run(t.Context(), s.store, func(yield func(model.Item, error) bool) {
		_ = yield(model.Item{}, &ingest.FileError{Source: "/a/bad.txt", Err: errors.New("it is empty")}) &&
			yield(text("/a/good.txt", prose("good")), nil) && yield(model.Item{}, broken) && yield(text("/a/late.txt", "late"), nil)
	}, importing.Options{})
	if !errors.Is(err, broken) {
		t.Errorf("the error is %v", err)
	}
	s.equal(outcomes[0], model.Outcome{Source: "/a/bad.txt", Status: model.Skipped, Notes: []string{"it is empty"}})
	s.holds("good|good||good")
}

func TestAContestedKeyLosesNothingAcrossImports(t *testing.T) {
	s := newCatalogue(t)
	first := []model.Item{text("/z/book.txt", prose("bees")), record("/z/book.xml", "book", "Bees", "Honey")}
	s.take("added paired", first...)
	suffixed := s.take("added paired", text("/a/book.txt", prose("canals")), record("/a/book.xml", "book", "Canals"))[0].Key
	s.take("unchanged unchanged", first...)
	s.take("updated", text("/a/book.txt", prose("locks")))
	s.holds("book|Bees|Honey|bees", suffixed+"|Canals||locks")

	// An export gives each record its book's key, though it is saved beside the other claimant.
	exported := []model.Item{record("/a/export.xml", "book", "On bees"), record("/a/export.xml", suffixed, "On locks")}
	exported[0].Identified, exported[1].Identified = true, true
	s.take("updated updated", exported...)
	s.holds("book|On bees||bees", suffixed+"|On locks||locks")
}
