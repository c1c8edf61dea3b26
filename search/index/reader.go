package index

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/blevesearch/bleve/v2/index/scorch"
	bleve "github.com/blevesearch/bleve_index_api"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/query"
)

// layout is what every lookup needs to know about one state of the index.
type layout struct {
	of *scorch.IndexSnapshot
	// books is indexed by bleve's document numbers. Deleted documents have 0.
	books    []model.BookID
	count    int
	stemmers []query.Stemmer
}

// reader answers lookups from one state of the index.
type reader struct {
	*scorch.IndexSnapshot
	*layout
	// pageStarts caches, by document, the position of each page's first word.
	pageStarts map[uint64][]position
}

// search calls a function with a reader.
func (s *segments) search(use func(*reader) error) error {
	return suspect(s.read(func(snapshot *scorch.IndexSnapshot) (err error) {
		l := s.latest.Load()
		if l == nil || l.of != snapshot {
			if l, err = readLayout(snapshot); err != nil {
				return err
			}
			s.latest.Store(l)
		}
		return use(&reader{snapshot, l, make(map[uint64][]position)})
	}))
}

func readLayout(snapshot *scorch.IndexSnapshot) (*layout, error) {
	l := &layout{of: snapshot}
	for _, segment := range snapshot.Segments() {
		books := make([]model.BookID, segment.FullSize())
		for live := segment.DocNumbersLive().Iterator(); live.HasNext(); l.count++ {
			number := live.Next()
			name, err := segment.DocID(uint64(number))
			if err != nil {
				return nil, err
			}
			id, err := strconv.ParseInt(string(name), 10, 64)
			if err != nil {
				return nil, err
			}
			books[number] = model.BookID(id)
		}
		l.books = append(l.books, books...)
	}
	dictionary, err := snapshot.FieldDict(stemmerField)
	if err != nil {
		return nil, err
	}
	return l, eachEntry(dictionary, func(entry *bleve.DictEntry) bool {
		l.stemmers = append(l.stemmers, query.Stemmer(strings.TrimSuffix(entry.Term, ":")))
		return true
	})
}

// eachEntry visits a dictionary's entries until visit returns false, and closes it.
func eachEntry(dictionary bleve.FieldDict, visit func(*bleve.DictEntry) bool) error {
	for {
		entry, err := dictionary.Next()
		if entry == nil || err != nil || !visit(entry) {
			return errors.Join(err, dictionary.Close())
		}
	}
}

// tally is how often a document has a term.
type tally struct {
	document uint64
	count    int
}

// tallies returns the documents that have a term, in ascending order.
func (r *reader) tallies(field, term string) ([]tally, error) {
	postings, err := r.TermFieldReader(context.Background(), []byte(term), field, true, false, false)
	if err != nil {
		return nil, err
	}
	defer postings.Close()
	tallies := make([]tally, 0, postings.Count())
	for posting := new(bleve.TermFieldDoc); ; {
		if posting, err = postings.Next(posting); posting == nil || err != nil {
			return tallies, err
		}
		tallies = append(tallies, tally{posting.ID.Value(), int(posting.Freq)})
	}
}

// cursor reads the positions of one term, a document at a time.
type cursor struct {
	bleve.TermFieldReader
	posting bleve.TermFieldDoc
	buffer  []position
}

// anySpelling is the hash that matches every spelling of a term.
const anySpelling = -1

func (r *reader) cursor(field, term string) (*cursor, error) {
	postings, err := r.TermFieldReader(context.Background(), []byte(term), field, true, false, true)
	return &cursor{TermFieldReader: postings}, err
}

// positions returns those of one spelling in a document that has the term, in
// ascending order. They are valid until the next call, which is fastest if it is
// for a later document.
func (c *cursor) positions(document uint64, hash int) ([]position, error) {
	posting, err := c.Advance(bleve.NewIndexInternalID(nil, document), c.posting.Reset())
	if err != nil || posting == nil || posting.ID.Value() != document {
		return nil, errors.Join(errors.New("a posting is missing"), err)
	}
	c.buffer = c.buffer[:0]
	spellings := 0
	for _, location := range posting.Vectors {
		if hash != anySpelling && location.Start != uint64(hash) {
			continue
		}
		spellings++
		var p position
		for _, gap := range location.ArrayPositions {
			p += position(gap)
			c.buffer = append(c.buffer, p)
		}
	}
	if spellings > 1 {
		slices.Sort(c.buffer)
	}
	return c.buffer, nil
}
