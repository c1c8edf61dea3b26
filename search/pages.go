package search

import (
	"cmp"
	"context"
	"slices"

	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/query"
	"github.com/polyshelf/polyshelf/search/index"
)

// Neighbouring terms of a query score for standing within nearWords of each other,
// and again for standing side by side in order (after Metzler and Croft, 2005).
const (
	nearWords                  = 8
	nearWeight, adjacentWeight = 0.3, 0.2
)

// listingWorth discounts a book's index and tables, which repeat words and tell little.
const listingWorth = 0.4

// page is a page that has some of a query's terms.
type page struct {
	number int // From 1.
	terms  int
	// words is its BM25 score, and nearness is for its terms' standing together.
	words, nearness float64
}

func (p page) score() float64 { return p.words + p.nearness }

func byScore(a, b page) int { return cmp.Or(cmp.Compare(b.score(), a.score()), a.number-b.number) }

// places holds, for each of some terms, where one book has it.
type places [][]index.Place

// locate finds where books have the terms that are wanted in their pages. Books
// that have none are left out.
func (s *Searcher) locate(ctx context.Context, terms []*term, books []*collection.Book) (map[*collection.Book]places, error) {
	lookup := index.Lookup{Books: idsOf(books), Places: true}
	var asked []int
	for i, t := range terms {
		if t.Fields[0] == query.Text && len(t.matches) > 0 {
			inText := t.Term
			inText.Fields = inText.Fields[:1]
			lookup.Terms, asked = append(lookup.Terms, inText), append(asked, i)
		}
	}
	located := make(map[*collection.Book]places, len(books))
	if len(books) == 0 || len(asked) == 0 {
		return located, nil
	}
	found, err := s.index.Find(ctx, lookup)
	for i, postings := range found {
		for _, p := range postings {
			b := s.snapshot.BookByID(p.Book)
			// The index may hold another version of the text than the snapshot does.
			p.Places = slices.DeleteFunc(p.Places, func(at index.Place) bool { return int(at.Page) >= b.Pages })
			if len(p.Places) == 0 || !s.canHold(int32(b.Index), lookup.Terms[i]) {
				continue
			}
			if located[b] == nil {
				located[b] = make(places, len(terms))
			}
			located[b][asked[i]] = p.Places
		}
	}
	return located, err
}

// matchPages returns each book's pages that have any of the terms, in order. With a
// sense, only the uses in that topic count. Books without such a page are left out.
func (s *Searcher) matchPages(ctx context.Context, terms []*term, books []*collection.Book, sense *collection.Topic) (map[*collection.Book][]page, error) {
	located, err := s.locate(ctx, terms, books)
	if err == nil && sense != nil {
		err = s.keepSense(ctx, located, sense)
	}
	if err != nil {
		return nil, err
	}
	pages := make(map[*collection.Book][]page, len(located))
	for b, at := range located {
		if matching := scorePages(b, terms, at); len(matching) > 0 {
			pages[b] = matching
		}
	}
	return pages, nil
}

// scorePages takes a book's pages to be of one length, so that a nearly empty page,
// such as a half title, does not win.
func scorePages(b *collection.Book, terms []*term, at places) []page {
	pages := make([]page, b.Pages)
	for i, t := range terms {
		eachPage(b, at[i], func(number int32, worth float64) {
			pages[number].terms++
			pages[number].words += t.weight * worth
		})
		if i == 0 || b.CountsOnly {
			continue
		}
		rarity := min(t.rarity, terms[i-1].rarity)
		eachPage(b, followed(at[i-1], at[i], -nearWords, nearWords), func(number int32, worth float64) {
			pages[number].nearness += nearWeight * rarity * worth
		})
		eachPage(b, followed(at[i-1], at[i], 1, 1), func(number int32, worth float64) {
			pages[number].nearness += adjacentWeight * rarity * worth
		})
	}
	for i := range pages {
		pages[i].number = i + 1
	}
	return slices.DeleteFunc(pages, func(p page) bool { return p.terms == 0 })
}

// eachPage visits the pages of some places, with what the uses on each are worth.
func eachPage(b *collection.Book, places []index.Place, visit func(page int32, worth float64)) {
	start := 0
	for i, at := range places {
		if i+1 == len(places) || places[i+1].Page != at.Page {
			worth := saturate(float64(i + 1 - start))
			if at.Listing && b.Pages > 1 {
				worth *= listingWorth
			}
			visit(at.Page, worth)
			start = i + 1
		}
	}
}

// followed returns the places that have one of the others from least to most words
// after them on their page.
func followed(places, others []index.Place, least, most int32) []index.Place {
	var found []index.Place
	for _, at := range places {
		for len(others) > 0 && (others[0].Page < at.Page || others[0].Page == at.Page && others[0].Word < at.Word+least) {
			others = others[1:]
		}
		if len(others) > 0 && others[0].Page == at.Page && others[0].Word <= at.Word+most {
			found = append(found, at)
		}
	}
	return found
}

// fullest keeps only the pages that have all the terms wanted in the text, if there
// are any, and reports whether there are.
func fullest(pages []page, terms []*term) ([]page, bool) {
	wanted := 0
	for _, t := range terms {
		if t.InText() {
			wanted++
		}
	}
	partial := func(p page) bool { return p.terms < wanted }
	if full := slices.DeleteFunc(slices.Clone(pages), partial); len(full) > 0 {
		return full, true
	}
	return pages, false
}

// Inside returns the pages of a book that match a query, in order. They are those
// that have all its words or, failing that, any. It reports which.
func (s *Searcher) Inside(ctx context.Context, b *collection.Book, q query.Query) (hits []query.PageHit, together bool, err error) {
	terms, err := s.weigh(ctx, q.Significant(b.Language))
	if err != nil {
		return nil, false, err
	}
	excluded := slices.DeleteFunc(slices.Clone(terms), func(t *term) bool { return !t.Excluded })
	wanted := slices.DeleteFunc(terms, func(t *term) bool { return t.Excluded })
	matching, err := s.matchPages(ctx, wanted, []*collection.Book{b}, nil)
	if err != nil {
		return nil, false, err
	}
	unwanted, err := s.matchPages(ctx, excluded, []*collection.Book{b}, nil)
	pages, together := fullest(slices.DeleteFunc(matching[b], func(p page) bool {
		_, barred := slices.BinarySearchFunc(unwanted[b], p, func(a, b page) int { return a.number - b.number })
		return barred
	}), wanted)
	for _, p := range pages {
		hits = append(hits, query.PageHit{Page: p.number, Score: p.score()})
	}
	return hits, together, err
}
