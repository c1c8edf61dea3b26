package affinity

import (
	"slices"

	"github.com/polyshelf/polyshelf/model/collection"
)

// Leading returns up to limit of [Table.Headings], leaving out the matches that rest
// on a single book.
func (t *Table) Leading(topic *collection.Topic, limit int) []Match {
	matches := slices.DeleteFunc(t.Headings(topic), func(m Match) bool { return m.Both < 2 })
	return matches[:min(limit, len(matches))]
}
