package index

import (
	"cmp"
	"slices"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/query"
)

// Lookup asks which books have some terms.
type Lookup struct {
	Terms []query.Term
	// Books, unless it is empty, limits the answer to these books.
	Books []model.BookID
	// Places asks where in its pages each book has each term.
	Places bool
}

// Posting is a book that has a term.
type Posting struct {
	Book model.BookID
	// Counts holds the term's occurrences in each field.
	Counts [query.FieldCount]int32
	// Places are in reading order.
	Places []Place
}

// Place is where a term begins. The page counts from 0, and so does the word,
// among those that text.Words finds in the page's body.
type Place struct {
	Page, Word int32
	// Listing marks a page full of numbers: an index, a table, the contents.
	Listing bool
}

// find returns the postings of each term, in no particular order.
func (r *reader) find(lookup Lookup) ([][]Posting, error) {
	wanted := make(map[model.BookID]bool, len(lookup.Books))
	for _, id := range lookup.Books {
		wanted[id] = true
	}
	found := make([][]Posting, len(lookup.Terms))
	slots := make([]int32, len(r.books)) // By document: 1 plus its place in the postings.
	for i, term := range lookup.Terms {
		clear(slots)
		for _, field := range term.Fields {
			m := matcher{reader: r, term: term, field: field, wanted: wanted, places: lookup.Places && field == query.Text}
			err := m.match(func(t tally, places []Place) {
				if slots[t.document] == 0 {
					found[i] = append(found[i], Posting{Book: r.books[t.document], Places: places})
					slots[t.document] = int32(len(found[i]))
				}
				found[i][slots[t.document]-1].Counts[field] = int32(t.count)
			})
			if err != nil {
				return nil, err
			}
		}
	}
	return found, nil
}

// matcher finds one term in one field.
type matcher struct {
	*reader
	term   query.Term
	field  query.Field
	wanted map[model.BookID]bool
	places bool
}

// match looks for the term as each of the library's languages stems it.
func (m matcher) match(visit func(tally, []Place)) error {
	for _, stemmer := range m.stemmers {
		words := make([]spelling, len(m.term.Words))
		for i, word := range m.term.Words {
			if words[i] = spell(stemmer, word); !m.term.Quoted {
				words[i].hash = anySpelling
			}
		}
		candidates, err := m.candidates(words)
		if err != nil {
			return err
		}
		if len(candidates) > 0 && (m.places || m.term.Quoted || len(words) > 1) {
			if err := m.inspect(candidates, words, visit); err != nil {
				return err
			}
			continue
		}
		for _, t := range candidates {
			visit(t, nil)
		}
	}
	return nil
}

// candidates returns the wanted documents that have every word somewhere.
func (m matcher) candidates(words []spelling) ([]tally, error) {
	candidates, err := m.tallies(m.field.String(), words[0].term)
	if len(m.wanted) > 0 {
		candidates = slices.DeleteFunc(candidates, func(t tally) bool { return !m.wanted[m.books[t.document]] })
	}
	for i := 1; i < len(words) && len(candidates) > 0 && err == nil; i++ {
		var others []tally
		others, err = m.tallies(m.field.String(), words[i].term)
		candidates = slices.DeleteFunc(candidates, func(t tally) bool {
			_, both := slices.BinarySearchFunc(others, t, func(a, b tally) int { return cmp.Compare(a.document, b.document) })
			return !both
		})
	}
	return candidates, err
}

// inspect visits the candidates in which the words stand together.
func (m matcher) inspect(candidates []tally, words []spelling, visit func(tally, []Place)) (err error) {
	cursors := make([]*cursor, len(words))
	for i, word := range words {
		if cursors[i], err = m.cursor(m.field.String(), word.term); err != nil {
			return err
		}
		defer cursors[i].Close()
	}
	pages, err := m.cursor(pagesField, pageStart)
	if err != nil {
		return err
	}
	defer pages.Close()
	var runs []run
	for _, t := range candidates {
		for i, word := range words {
			positions, err := cursors[i].positions(t.document, word.hash)
			if err != nil {
				return err
			}
			if i == 0 {
				runs = begin(runs[:0], positions)
			} else if runs = extend(runs, positions); len(runs) == 0 {
				break
			}
		}
		if t.count = len(runs); t.count == 0 {
			continue
		}
		var places []Place
		if m.places {
			if places, err = m.placesOf(runs, t.document, pages); err != nil {
				return err
			}
		}
		visit(t, places)
	}
	return nil
}

// run is the words from number first up to, but not including, number next.
type run struct{ first, next int }

func begin(runs []run, positions []position) []run {
	for _, p := range positions {
		if n := len(runs); n > 0 && runs[n-1].first == p.word() {
			runs = runs[:n-1] // A split word has the same stem as its first half.
		}
		runs = append(runs, run{p.word(), p.next()})
	}
	return runs
}

// extend keeps the runs that one of the positions continues.
func extend(runs []run, positions []position) []run {
	kept := runs[:0]
	for _, r := range runs {
		for len(positions) > 0 && positions[0].word() < r.next {
			positions = positions[1:]
		}
		if len(positions) > 0 && positions[0].word() == r.next {
			kept = append(kept, run{r.first, positions[0].next()})
		}
	}
	return kept
}

func (r *reader) placesOf(runs []run, document uint64, pages *cursor) ([]Place, error) {
	starts, ok := r.pageStarts[document]
	if !ok {
		positions, err := pages.positions(document, anySpelling)
		if err != nil {
			return nil, err
		}
		starts = slices.Clone(positions)
		r.pageStarts[document] = starts
	}
	places := make([]Place, len(runs))
	page := 0
	for i, run := range runs {
		for page+1 < len(starts) && starts[page+1].word() <= run.first {
			page++
		}
		places[i] = Place{Page: int32(page), Word: int32(run.first - starts[page].word()), Listing: starts[page]&flag != 0}
	}
	return places, nil
}
