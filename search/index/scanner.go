package index

import (
	"cmp"
	"slices"

	"github.com/polyshelf/polyshelf/model"
)

// scanner finds patterns in one segment after another, in the same memory.
type scanner struct {
	// wanted, unless it is empty, holds the only books of interest.
	wanted    map[model.BookID]bool
	abandoned <-chan struct{}
	part
	// slots holds, by document, 1 plus its place among the postings of the term in hand.
	slots []int32
	// pageStarts caches, by document, the position of each page's first word.
	pageStarts map[uint64][]position
	pages      cursor
	phrase     phrase
}

// scan returns a segment's postings for each term, given the term's patterns.
func (s *scanner) scan(p part, terms [][]pattern) ([][]Posting, error) {
	found := make([][]Posting, len(terms))
	if !slices.ContainsFunc(p.books, s.wants) {
		return found, nil
	}
	s.part, s.slots, s.pageStarts = p, make([]int32, len(p.books)), make(map[uint64][]position)
	for i, patterns := range terms {
		select {
		case <-s.abandoned:
			return found, nil
		default:
		}
		clear(s.slots)
		for _, pattern := range patterns {
			var err error
			if found[i], err = s.match(found[i], pattern); err != nil {
				return nil, err
			}
		}
	}
	return found, nil
}

func (s *scanner) wants(book model.BookID) bool {
	return book != 0 && (len(s.wanted) == 0 || s.wanted[book])
}

// match adds a pattern's occurrences to the postings of its term.
func (s *scanner) match(postings []Posting, p pattern) ([]Posting, error) {
	candidates, uses, err := s.candidates(p)
	if err == nil && len(candidates) > 0 && p.needsPositions() {
		err = s.inspect(candidates, uses, p)
	}
	if postings == nil {
		postings = make([]Posting, 0, len(candidates))
	}
	for _, t := range candidates {
		if t.count == 0 {
			continue
		}
		if s.slots[t.document] == 0 {
			postings = append(postings, Posting{Book: s.books[t.document], Places: t.places})
			s.slots[t.document] = int32(len(postings))
		}
		postings[s.slots[t.document]-1].Counts[p.field] = t.count
	}
	return postings, err
}

// candidates returns the wanted documents that have every word somewhere, with the
// counts of the first. It also returns each word's uses in the segment.
func (s *scanner) candidates(p pattern) (candidates []tally, uses []int, err error) {
	for i, word := range p.words {
		tallies, err := s.tallies(p.field.String(), word.term)
		if err != nil {
			return nil, nil, err
		}
		uses = append(uses, 0)
		for _, t := range tallies {
			uses[i] += int(t.count)
		}
		if i == 0 {
			candidates = slices.DeleteFunc(tallies, func(t tally) bool { return !s.wants(s.books[t.document]) })
		} else {
			candidates = slices.DeleteFunc(candidates, func(t tally) bool {
				_, both := slices.BinarySearchFunc(tallies, t, func(a, b tally) int { return cmp.Compare(a.document, b.document) })
				return !both
			})
		}
		if len(candidates) == 0 {
			break
		}
	}
	return candidates, uses, nil
}

// inspect recounts the candidates by the times that the words stand together.
func (s *scanner) inspect(candidates []tally, uses []int, p pattern) error {
	if err := s.phrase.open(s.part, p, uses); err != nil {
		return err
	}
	if p.places {
		if err := s.pages.open(s.part, pagesField, spelling{term: pageStart, hash: anySpelling}); err != nil {
			return err
		}
	}
	for i := range candidates {
		t := &candidates[i]
		runs, err := s.phrase.runsIn(t.document)
		if t.count = int32(len(runs)); t.count > 0 && p.places {
			t.places, err = s.placesOf(runs, t.document)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *scanner) placesOf(runs []run, document uint64) ([]Place, error) {
	starts, ok := s.pageStarts[document]
	if !ok {
		positions, err := s.pages.positionsIn(document)
		if err != nil {
			return nil, err
		}
		starts = slices.Clone(positions)
		s.pageStarts[document] = starts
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
