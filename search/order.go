package search

import (
	"cmp"
	"slices"

	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/query"
)

// sort puts hits that are best first into another order. Books that lack the value
// come last.
func (s *Searcher) sort(hits []query.Hit, order query.Sort) {
	titles := s.names().titles
	author := func(b *collection.Book) string {
		if len(b.People) == 0 {
			return ""
		}
		return b.People[0].ID
	}
	compare := map[query.Sort]func(a, b *collection.Book) int{
		query.ByTitle:  func(a, b *collection.Book) int { return emptyLast(titles[a.Index], titles[b.Index]) },
		query.ByAuthor: func(a, b *collection.Book) int { return emptyLast(author(a), author(b)) },
		query.ByOldest: func(a, b *collection.Book) int { return emptyLast(a.Year, b.Year) },
		query.ByNewest: func(a, b *collection.Book) int { return emptyLast(-a.Year, -b.Year) },
	}[order]
	if compare != nil {
		slices.SortStableFunc(hits, func(a, b query.Hit) int { return compare(a.Book, b.Book) })
	}
}

func emptyLast[T cmp.Ordered](a, b T) int {
	var empty T
	switch {
	case a == b:
		return 0
	case a == empty:
		return 1
	case b == empty:
		return -1
	}
	return cmp.Compare(a, b)
}
