package index

import (
	"errors"
	"slices"

	segment "github.com/blevesearch/scorch_segment_api/v2"

	"github.com/polyshelf/polyshelf/model"
)

// part is one segment of the index.
type part struct {
	segment segment.Segment
	// books is indexed by the segment's document numbers. Deleted documents have 0.
	books []model.BookID
}

// postings returns those of a term, with any in deleted documents.
func (p part) postings(field, term string) (segment.PostingsList, error) {
	dictionary, err := p.segment.Dictionary(field)
	if err != nil {
		return nil, err
	}
	return dictionary.PostingsList([]byte(term), nil, nil)
}

// tally is how often a document has a term and, if that was asked, where.
type tally struct {
	document uint64
	count    int32
	places   []Place
}

// tallies returns the documents that have a term, in ascending order.
func (p part) tallies(field, term string) ([]tally, error) {
	list, err := p.postings(field, term)
	if err != nil {
		return nil, err
	}
	tallies := make([]tally, 0, list.Count())
	for postings := list.Iterator(true, false, false, nil); ; {
		posting, err := postings.Next()
		if posting == nil || err != nil {
			return tallies, err
		}
		tallies = append(tallies, tally{document: posting.Number(), count: int32(posting.Frequency())})
	}
}

// anySpelling is the hash that matches every spelling of a term.
const anySpelling = -1

// cursor reads the positions of one word, a document at a time. It is worth reusing:
// bleve makes room for a location at each use of a word, though we store far fewer.
type cursor struct {
	postings segment.PostingsIterator
	hash     int
	// positions are those of the document before unread.
	positions []position
	unread    uint64
}

func (c *cursor) open(p part, field string, word spelling) error {
	list, err := p.postings(field, word.term)
	if err == nil {
		c.postings, c.hash, c.unread = list.Iterator(true, false, true, c.postings), word.hash, 0
	}
	return err
}

// positionsIn returns the word's positions in a document that has its term, in ascending
// order. They are valid until a later document is asked for. An earlier one must not be.
func (c *cursor) positionsIn(document uint64) ([]position, error) {
	if document < c.unread {
		return c.positions, nil
	}
	posting, err := c.postings.Advance(document)
	if err != nil || posting == nil || posting.Number() != document {
		return nil, errors.Join(errors.New("a posting is missing"), err)
	}
	positions, spellings := c.positions[:0], 0
	for _, location := range posting.Locations() {
		if c.hash != anySpelling && location.Start() != uint64(c.hash) {
			continue
		}
		spellings++
		var p position
		for _, gap := range location.ArrayPositions() {
			p += position(gap)
			positions = append(positions, p)
		}
	}
	if spellings > 1 {
		slices.Sort(positions)
	}
	c.positions, c.unread = positions, document+1
	return positions, nil
}
