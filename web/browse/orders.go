// Package browse draws the pages by which readers browse: the home page, topics,
// books, the page reader, authors and subject headings.
package browse

import (
	"cmp"
	"math"
	"slices"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/overview"
	"github.com/polyshelf/polyshelf/web"
)

// Orders are the ways of sorting one kind of list. The first is the default.
type Orders[T any] []order[T]

type order[T any] struct {
	value, label string
	// rank puts the least first. Nil leaves the list as it comes.
	rank func(T) float64
}

// Sort puts a list in the order that a URL names, keeping ties as they are.
func (orders Orders[T]) Sort(list []T, value string) {
	rank := orders[max(0, slices.IndexFunc(orders, func(o order[T]) bool { return o.value == value }))].rank
	if rank == nil {
		return
	}
	type ranked struct {
		item     T
		rank     float64
		position int
	}
	all := make([]ranked, len(list))
	for i, item := range list {
		all[i] = ranked{item, rank(item), i}
	}
	slices.SortFunc(all, func(a, b ranked) int { return cmp.Or(cmp.Compare(a.rank, b.rank), a.position-b.position) })
	for i := range all {
		list[i] = all[i].item
	}
}

func (orders Orders[T]) options() []web.Option {
	return web.Each(orders, func(o order[T]) web.Option { return web.Option{Value: o.value, Label: o.label} })
}

// optionsIn leaves out the orders by date if the library has too few dates.
func (orders Orders[T]) optionsIn(timeline overview.Timeline) []web.Option {
	return slices.DeleteFunc(orders.options(), func(o web.Option) bool {
		return len(timeline.Periods) == 0 && (o.Value == oldest || o.Value == newest)
	})
}

const oldest, newest = "oldest", "newest"

// The orders of each list. Those with no rank rely on the list's index.
var (
	TopicOrders = Orders[*collection.Topic]{
		{"", "Most pages", func(t *collection.Topic) float64 { return -float64(t.Pages) }},
		{"books", "Most books", func(t *collection.Topic) float64 { return -float64(len(t.Notable)) }},
		{"name", "Name", nil},
		{oldest, "Oldest", func(t *collection.Topic) float64 { return byYear(overview.Centre(t), 1) }},
		{newest, "Newest", func(t *collection.Topic) float64 { return byYear(overview.Centre(t), -1) }},
	}
	BookOrders = Orders[*collection.Book]{
		{"", "Title", nil},
		{oldest, "Oldest", func(b *collection.Book) float64 { return byYear(b.Year, 1) }},
		{newest, "Newest", func(b *collection.Book) float64 { return byYear(b.Year, -1) }},
		{"longest", "Longest", func(b *collection.Book) float64 { return -float64(b.Words) }},
		{"added", "Recently added", func(b *collection.Book) float64 { return -float64(b.Added.Unix()) }},
	}
	AuthorOrders = Orders[*collection.Author]{
		{"", "Name", nil},
		{"books", "Most books", func(a *collection.Author) float64 { return -float64(len(a.Books)) }},
	}
	SubjectOrders = Orders[*collection.Subject]{
		{"", "Most books", func(s *collection.Subject) float64 { return -float64(len(s.Under)) }},
		{"name", "Name", nil},
	}
	HoldingOrders = holdingOrders(order[*collection.Holding]{"", "Most pages", byPages})
	ShelfOrders   = holdingOrders(order[*collection.Holding]{"", "Nearest this book", nil}, order[*collection.Holding]{"pages", "Most pages", byPages})
)

func holdingOrders(first ...order[*collection.Holding]) Orders[*collection.Holding] {
	return append(first, Orders[*collection.Holding]{
		{"share", "Largest share", func(h *collection.Holding) float64 { return -float64(h.Share) }},
		{"typical", "Most typical", func(h *collection.Holding) float64 { return byNovelty(h, 1) }},
		{"unusual", "Most unusual", func(h *collection.Holding) float64 { return byNovelty(h, -1) }},
	}...)
}

func byPages(h *collection.Holding) float64 { return -float64(h.Pages) }

// byYear puts what is undated last, in either direction.
func byYear(year int, direction float64) float64 {
	if year == 0 {
		return math.Inf(1)
	}
	return direction * float64(year)
}

// byNovelty puts the books that say too little to judge last, in either direction.
func byNovelty(h *collection.Holding, direction float64) float64 {
	if h.Novelty == model.NoNovelty {
		return math.Inf(1)
	}
	return direction * float64(h.Novelty)
}
