package importing_test

import (
	"fmt"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/polyshelf/polyshelf/jobs/importing"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/store"
	"github.com/polyshelf/polyshelf/store/storetest"
)

// catalogue is a library's, under test.
type catalogue struct {
	*testing.T
	store *store.Store
}

func newCatalogue(t *testing.T) catalogue {
	t.Helper()
	t.Parallel()
	return catalogue{t, storetest.New(t)}
}

func (s catalogue) check(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s catalogue) equal(got, want any) {
	s.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		s.Errorf("(-want +got)\n%s", diff)
	}
}

func each(items ...model.Item) importing.Items {
	return func(yield func(model.Item, error) bool) {
		for _, item := range items {
			if item.Text != nil { // An import may mend the pages in place.
				copied := *item.Text
				copied.Pages, item.Text = slices.Clone(copied.Pages), &copied
			}
			if !yield(item, nil) {
				return
			}
		}
	}
}

// take imports items and checks their statuses. A dry run first must foretell the
// outcomes, and neither it nor a repeat may change anything.
func (s catalogue) take(statuses string, items ...model.Item) []model.Outcome {
	s.Helper()
	before := s.revision()
	foretold, err := importing.Run(s.Context(), s.store, each(items...), importing.Options{DryRun: true})
	s.check(err)
	s.equal(s.revision(), before)

	outcomes, err := importing.Run(s.Context(), s.store, each(items...), importing.Options{})
	s.check(err)
	s.equal(foretold, outcomes)
	var got []string
	for _, o := range outcomes {
		got = append(got, string(o.Status))
	}
	if statuses != "" {
		s.equal(strings.Join(got, " "), statuses)
	}

	after := s.revision()
	repeated, err := importing.Run(s.Context(), s.store, each(items...), importing.Options{})
	s.check(err)
	tally := model.TallyOf(repeated)
	s.equal(tally[model.Unchanged]+tally[model.Waiting]+tally[model.Skipped], len(items))
	s.equal(s.revision(), after)
	return outcomes
}

func (s catalogue) revision() int64 {
	revision, err := s.store.Revision(s.Context())
	s.check(err)
	return revision.Catalogue
}

// holds checks the books, each given as "key|title|headings|first word".
func (s catalogue) holds(want ...string) {
	s.Helper()
	s.equal(s.summary(), want)
}

func (s catalogue) summary() []string {
	books, err := s.store.Books(s.Context())
	s.check(err)
	var lines []string
	for _, b := range books {
		pages, err := s.store.Pages(s.Context(), b.ID, 1, b.Pages+1)
		s.check(err)
		s.equal(len(pages), b.Pages)
		var opening string
		if len(pages) > 0 {
			opening, _, _ = strings.Cut(pages[0].Text, " ")
		}
		var headings []string
		for _, h := range b.Headings {
			headings = append(headings, h.String())
		}
		lines = append(lines, fmt.Sprintf("%s|%s|%s|%s", b.Key, b.Title, strings.Join(headings, ","), opening))
	}
	return lines
}

// prose opens with a word, which also seeds the rest.
func prose(opening string) string {
	var seed [32]byte
	copy(seed[:], opening)
	random := rand.New(rand.NewChaCha8(seed))
	words := []string{opening}
	for range 200 {
		words = append(words, fmt.Sprintf("w%c%c", 'a'+random.IntN(26), 'a'+random.IntN(26)))
	}
	return strings.Join(words, " ")
}

func keyOf(source string) string { return strings.TrimSuffix(path.Base(source), path.Ext(source)) }

func text(source, body string) model.Item {
	return model.Item{Key: keyOf(source), Source: source, Text: &model.Text{Pages: []model.Page{{Text: body}}, Pagination: model.PagesInvented}}
}

// record is a MARC record if source ends in .xml, and otherwise a spreadsheet's row.
func record(source, key, title string, headings ...string) model.Item {
	r := &model.Record{Title: title, Original: model.Original{MediaType: "text/csv"}}
	if path.Ext(source) == ".xml" {
		r.Original.MediaType = "application/marcxml+xml"
	}
	for _, h := range headings {
		r.Headings = append(r.Headings, model.Heading{Parts: []string{h}})
	}
	return model.Item{Key: key, Source: source, Record: r}
}

// line is an item of a JSON Lines file.
func line(source, key, title, body string) model.Item {
	item := text(source, body)
	item.Key, item.Record = key, &model.Record{Title: title}
	if body == "" {
		item.Text.Pages = nil
	}
	return item
}

func gutenberg(item model.Item, number string) model.Item {
	item.Key = "pg" + number
	item.Identify(model.SchemeGutenberg, number)
	return item
}
