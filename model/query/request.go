package query

import (
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/polyshelf/polyshelf/model"
)

// Facet is a way of narrowing results. Its value is its name in a URL.
type Facet string

// The facets. A filter's value is the ID of a topic, subject or author, a range of
// years such as "1850-1859", or a language tag.
const (
	FacetTopic    Facet = "topic"
	FacetSubject  Facet = "subject"
	FacetAuthor   Facet = "author"
	FacetDate     Facet = "date"
	FacetLanguage Facet = "language"
)

// Facets lists the facets in the order shown.
var Facets = []Facet{FacetTopic, FacetSubject, FacetAuthor, FacetDate, FacetLanguage}

// Filter keeps only the books that have one value of a facet, or excludes them.
type Filter struct {
	Facet   Facet
	Value   string
	Exclude bool
}

func (f Filter) parameter() string {
	if f.Exclude {
		return "not_" + string(f.Facet)
	}
	return string(f.Facet)
}

// Sort is an order of results.
type Sort string

// The orders.
const (
	ByRelevance Sort = ""
	ByTitle     Sort = "title"
	ByAuthor    Sort = "author"
	ByOldest    Sort = "oldest"
	ByNewest    Sort = "newest"
)

// maxValues is the most values of one parameter that count.
const maxValues = 20

// Request is the whole state of a search. The zero value lists every book.
type Request struct {
	// Text is as the reader typed it.
	Text string
	// Filters must all hold.
	Filters []Filter
	// From and To limit the year of publication, unless they are zero.
	From, To int
	// Exact turns the expansion off, and Dropped takes single topics out of it.
	Exact   bool
	Dropped []model.TopicID
	// Sense, unless it is zero, counts a word only where it is used in this topic.
	Sense model.TopicID
	// SamePage applies the topic filters to each page instead of the whole book.
	SamePage bool
	Sort     Sort
	// Page counts from 1. One out of range gives the nearest.
	Page int
}

// ParseRequest reads a request from a URL's query. It ignores what it cannot read.
func ParseRequest(v url.Values) Request {
	number := func(s string) int {
		n, err := strconv.ParseInt(strings.TrimSpace(s), 10, 32)
		if err != nil {
			return 0
		}
		return int(n)
	}
	r := Request{
		Text: clean(v.Get("q")), From: number(v.Get("from")), To: number(v.Get("to")), Page: number(v.Get("page")),
		Exact: v.Get("expand") == "0", Sense: model.TopicID(number(v.Get("sense"))), SamePage: v.Get("scope") == "page",
	}
	if r.To != 0 && r.From > r.To {
		r.From, r.To = r.To, r.From
	}
	if sort := Sort(v.Get("sort")); slices.Contains([]Sort{ByTitle, ByAuthor, ByOldest, ByNewest}, sort) {
		r.Sort = sort
	}
	for _, id := range distinct(v["drop"]) {
		r.Dropped = append(r.Dropped, model.TopicID(number(id)))
	}
	for _, facet := range Facets {
		for _, f := range []Filter{{Facet: facet}, {Facet: facet, Exclude: true}} {
			for _, f.Value = range distinct(v[f.parameter()]) {
				r.Filters = append(r.Filters, f)
			}
		}
	}
	return r
}

func clean(s string) string {
	return strings.TrimSpace(strings.ReplaceAll(strings.ToValidUTF8(s, ""), "\x00", ""))
}

func distinct(values []string) []string {
	var kept []string
	for _, value := range values {
		if value = clean(value); value != "" && len(kept) < maxValues && !slices.Contains(kept, value) {
			kept = append(kept, value)
		}
	}
	return kept
}

// Values is the reverse of [ParseRequest], but leaves out the page, so that a
// changed search starts from its first.
func (r Request) Values() url.Values {
	v := make(url.Values)
	set := func(name, value string, when bool) {
		if when {
			v.Add(name, value)
		}
	}
	set("q", r.Text, r.Text != "")
	set("from", strconv.Itoa(r.From), r.From != 0)
	set("to", strconv.Itoa(r.To), r.To != 0)
	set("expand", "0", r.Exact)
	set("sense", strconv.Itoa(int(r.Sense)), r.Sense != 0)
	set("scope", "page", r.SamePage)
	set("sort", string(r.Sort), r.Sort != ByRelevance)
	for _, id := range r.Dropped {
		v.Add("drop", strconv.Itoa(int(id)))
	}
	for _, f := range r.Filters {
		v.Add(f.parameter(), f.Value)
	}
	return v
}

// Narrowed reports whether anything but the text limits the results.
func (r Request) Narrowed() bool {
	return len(r.Filters) > 0 || r.From != 0 || r.To != 0 || r.Sense != 0
}

// With returns the request with one more filter.
func (r Request) With(f Filter) Request {
	r = r.Without(f)
	r.Filters = append(r.Filters, f)
	return r
}

// Without returns the request without a filter.
func (r Request) Without(f Filter) Request {
	r.Filters = slices.DeleteFunc(slices.Clone(r.Filters), func(other Filter) bool { return other == f })
	return r
}
