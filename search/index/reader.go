package index

import (
	"errors"
	"strconv"
	"strings"

	"github.com/blevesearch/bleve/v2/index/scorch"
	bleve "github.com/blevesearch/bleve_index_api"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/query"
)

// layout is what every lookup needs to know about one state of the index.
type layout struct {
	of       *scorch.IndexSnapshot
	parts    []part
	count    int
	stemmers []query.Stemmer
}

// reader answers lookups from one state of the index.
type reader struct {
	*scorch.IndexSnapshot
	*layout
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
		return use(&reader{snapshot, l})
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
		l.parts = append(l.parts, part{segment.Segment(), books})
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
