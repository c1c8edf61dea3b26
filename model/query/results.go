package query

import (
	"github.com/polyshelf/polyshelf/model/collection"
)

// PageSize is the number of hits on a page of results.
const PageSize = 10

// Results answers a [Request].
type Results struct {
	// Hits are those of one page, which counts from 1.
	Hits []Hit
	Page int
	// Total counts the works on all pages, and Exact those with all the query's words.
	Total, Exact int
	// Dated says that some of those works have a date.
	Dated bool
	// Applied describes the request's filters, in the same order.
	Applied []Applied
	Facets  []FacetValues
	// Sense is the topic of [Request.Sense], or nil.
	Sense     *collection.Topic
	Expansion Expansion
	// Named are the topics, authors and subjects that the query names.
	Named Names
	// Unknown are the query's words that no book has.
	Unknown []string
	// Correction is a likelier spelling of the whole query, or empty.
	Correction string
	// Examined, unless it is zero, says that only so many of the best books were
	// checked page by page.
	Examined int
	// Pending counts the books that cannot be found yet.
	Pending int
}

// Expansion is what a search looked for beside the query's own words.
type Expansion struct {
	// Topics are those most likely to generate the query, best first, and Dropped
	// those of them that the reader has taken out.
	Topics, Dropped []*collection.Topic
	// Words stand out on the pages that match best.
	Words []string
}

// Applied is a filter with the name of its value, which is empty if readers may
// see no such value.
type Applied struct {
	Filter
	Name string
}

// FacetValues are the values of a facet that would narrow the results.
type FacetValues struct {
	Facet  Facet
	Values []FacetValue
}

// FacetValue is a value for a [Filter], with its name and the works that have it.
type FacetValue struct {
	Value, Name string
	Count       int
}

// Names are things in the library whose names match some text, best first.
type Names struct {
	Books    []*collection.Book
	Topics   []*collection.Topic
	Authors  []*collection.Author
	Subjects []*collection.Subject
}

// Reason is why a book was found.
type Reason uint8

// The reasons, from the weakest to the strongest.
const (
	NotFound     Reason = iota
	Listed              // It passes the filters, and no words were asked for.
	RelatedWords        // It has words of the expansion.
	RelatedTopic        // It has a topic of the expansion.
	SomeWords
	AllWords
	ExactTitle
)

// Hit is a work that was found.
type Hit struct {
	// Book is the edition that matches best, and Editions the others that match.
	Book     *collection.Book
	Editions []*collection.Book
	Score    float64
	Reason   Reason
	// Fields are the parts of its record that have a word of the query.
	Fields []Field
	// Missing are the words of the query that it lacks.
	Missing []string
	// Via is its part in the topic through which it was found or listed, or nil.
	Via *collection.Holding
	// Pages counts its matching pages. Together says that each has all the words.
	Pages    int
	Together bool
	Excerpts []Excerpt
}

// Excerpt is a page that justifies a hit.
type Excerpt struct {
	// Page counts from 1.
	Page int
	// Body is the page's text, and Marks are the words that matter in it.
	Body  string
	Marks []Span
	// Words is the query that gives those marks, unless they are Topic's words.
	Words string
	Topic *collection.Topic
}

// PageHit is a page of one book that matches a query.
type PageHit struct {
	Page  int // From 1.
	Score float64
}

// Senses divides the uses of a query's words by the topic of each.
type Senses struct {
	// Senses are in descending order of uses.
	Senses []Sense
	// Uses counts all the uses in the books examined, with a topic or without.
	Uses int
	// Examined is less than Books if only the best books were counted.
	Examined, Books int
}

// Sense is the use of some words in one topic.
type Sense struct {
	Topic       *collection.Topic
	Uses, Books int
	// Example is a page of Book. It is empty if no book with the sense can be quoted.
	Book    *collection.Book
	Example Excerpt
}

// Suggestions are offered while a reader types.
type Suggestions struct {
	Names
	// Queries finish the last word.
	Queries []string
}
