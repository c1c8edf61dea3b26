package api

import (
	"context"
	"strings"

	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/query"
	"github.com/polyshelf/polyshelf/web"
	"github.com/polyshelf/polyshelf/web/searching"
)

// Results is a page of a search's results.
type Results struct {
	List[hit]
	Topics     []Topic  `json:"expansion_topics"`
	Words      []string `json:"expansion_words"`
	Unknown    []string `json:"unknown_words"`
	Correction string   `json:"correction,omitempty"`
	Facets     []facet  `json:"facets"`
	Pending    int      `json:"pending"`
}

type hit struct {
	Book     Book      `json:"book"`
	Editions []Book    `json:"editions"`
	Score    float64   `json:"score"`
	Reason   string    `json:"reason"`
	Via      *Topic    `json:"via,omitempty"`
	Pages    int       `json:"pages"`
	Excerpts []Excerpt `json:"excerpts"`
}

var reasons = map[query.Reason]string{
	query.Listed: "listed", query.RelatedWords: "related_words", query.RelatedTopic: "related_topic",
	query.SomeWords: "some_words", query.AllWords: "all_words", query.ExactTitle: "exact_title",
}

type facet struct {
	Facet  query.Facet  `json:"facet"`
	Values []facetValue `json:"values"`
}

type facetValue struct {
	Value string `json:"value"`
	Name  string `json:"name"`
	Count int    `json:"count"`
}

// NewResults describes the page of results that was asked for. One past the last is empty.
func NewResults(ctx context.Context, page int, r *query.Results) Results {
	hits := r.Hits
	if page != r.Page {
		hits = nil
	}
	return Results{
		List:   NewList(ctx, hits, web.Paging{Page: page, Size: query.PageSize, Total: r.Total}, newHit),
		Topics: each(ctx, r.Expansion.Topics, NewTopic), Words: listed(r.Expansion.Words),
		Unknown: listed(r.Unknown), Correction: r.Correction, Facets: each(ctx, r.Facets, newFacet), Pending: r.Pending,
	}
}

func newHit(ctx context.Context, h query.Hit) hit {
	described := hit{
		Book: NewBook(ctx, h.Book), Editions: each(ctx, h.Editions, NewBook), Score: h.Score, Reason: reasons[h.Reason], Pages: h.Pages,
		Excerpts: each(ctx, h.Excerpts, ExcerptsOf(h.Book)),
	}
	if h.Via != nil {
		described.Via = new(NewTopic(ctx, h.Via.Topic))
	}
	return described
}

func newFacet(ctx context.Context, f query.FacetValues) facet {
	return facet{f.Facet, each(ctx, f.Values, func(_ context.Context, v query.FacetValue) facetValue { return facetValue(v) })}
}

// Excerpt quotes a page.
type Excerpt struct {
	Page   int      `json:"page"`
	Label  string   `json:"label,omitempty"`
	Text   string   `json:"text"`
	Marked []string `json:"marked"`
	URL    string   `json:"url"`
}

// ExcerptsOf returns the function that describes the excerpts of a book.
func ExcerptsOf(b *collection.Book) func(context.Context, query.Excerpt) Excerpt {
	return func(ctx context.Context, e query.Excerpt) Excerpt {
		runs, path := searching.Quote(b, e)
		var text strings.Builder
		var marked []string
		for _, run := range runs {
			text.WriteString(run.Text)
			if run.Marked {
				marked = append(marked, run.Text)
			}
		}
		return Excerpt{e.Page, b.Numbering.Label(e.Page), text.String(), listed(marked), web.AbsoluteURL(ctx, path)}
	}
}
