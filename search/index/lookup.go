package index

import (
	"slices"

	"golang.org/x/sync/errgroup"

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

	// abandoned is closed when a caller in the holder's own process gives up.
	abandoned <-chan struct{}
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

// find returns the postings of each term, in no particular order. It scans several
// segments at once.
func (r *reader) find(lookup Lookup) ([][]Posting, error) {
	wanted := make(map[model.BookID]bool, len(lookup.Books))
	for _, id := range lookup.Books {
		wanted[id] = true
	}
	patterns := make([][]pattern, len(lookup.Terms))
	for i, term := range lookup.Terms {
		patterns[i] = patternsOf(term, r.stemmers, lookup.Places)
	}
	scanners := make(chan *scanner, workers())
	for range cap(scanners) {
		scanners <- &scanner{wanted: wanted, abandoned: lookup.abandoned}
	}
	found := make([][][]Posting, len(r.parts))
	var group errgroup.Group
	for i, p := range r.parts {
		s := <-scanners
		group.Go(func() error {
			defer func() { scanners <- s }()
			return guarded(func() (err error) {
				found[i], err = s.scan(p, patterns)
				return err
			})
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return byTerm(found, len(lookup.Terms)), nil
}

// byTerm joins the postings that each segment has for some terms.
func byTerm(bySegment [][][]Posting, terms int) [][]Posting {
	postings, lists := make([][]Posting, terms), make([][]Posting, len(bySegment))
	for term := range postings {
		for i, found := range bySegment {
			lists[i] = found[term]
		}
		postings[term] = slices.Concat(lists...)
	}
	return postings
}

// pattern is a term as one language spells it, to be looked for in one field.
type pattern struct {
	words []spelling
	field query.Field
	// places asks where it stands.
	places bool
}

func patternsOf(term query.Term, stemmers []query.Stemmer, places bool) (patterns []pattern) {
	for _, stemmer := range stemmers {
		words := make([]spelling, len(term.Words))
		for i, word := range term.Words {
			if words[i] = spell(stemmer, word); !term.Quoted {
				words[i].hash = anySpelling
			}
		}
		for _, field := range term.Fields {
			patterns = append(patterns, pattern{words, field, places && field == query.Text})
		}
	}
	return patterns
}

// needsPositions is false if the count of a stem says all that is asked.
func (p pattern) needsPositions() bool {
	return p.places || len(p.words) > 1 || p.words[0].hash != anySpelling
}
