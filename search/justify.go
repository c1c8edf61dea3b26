package search

import (
	"context"
	"slices"
	"strings"

	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/query"
	"github.com/polyshelf/polyshelf/store"
)

// maxExcerpts is how many pages of a hit are quoted.
const maxExcerpts = 2

// quotation is an excerpt whose text has yet to be read.
type quotation struct {
	book    *collection.Book
	excerpt *query.Excerpt
	// marked is what to mark in it.
	marked query.Query
}

// justify gives each hit its evidence.
func (r *ranking) justify(ctx context.Context, hits []query.Hit, n *narrowing, typed string) error {
	pages, err := r.passingPages(ctx, booksOf(hits), n)
	if err != nil {
		return err
	}
	related := slices.DeleteFunc(slices.Clone(hits), func(hit query.Hit) bool { return hit.Reason != query.RelatedWords })
	shown := slices.DeleteFunc(slices.Clone(r.feedback), func(t *term) bool { return !slices.Contains(r.expansion.Words, t.String()) })
	relatedPages, err := r.matchPages(ctx, shown, booksOf(related), nil)
	if err != nil {
		return err
	}
	var quotations []quotation
	for i := range hits {
		hit := &hits[i]
		r.account(hit, n)
		matching, together := fullest(pages[hit.Book], r.wanted)
		hit.Pages, hit.Together = len(matching), together
		template := query.Excerpt{Words: typed}
		switch {
		case hit.Pages > 0 && slices.ContainsFunc(r.query, query.Term.InText):
		case hit.Reason == query.RelatedWords:
			matching, template.Words = relatedPages[hit.Book], strings.Join(r.expansion.Words, " ")
		case hit.Via != nil:
			template = query.Excerpt{Topic: hit.Via.Topic}
			if peak := int(hit.Via.Best.Peak); hit.Pages == 0 && peak > 0 {
				matching = []page{{number: peak}}
			}
		}
		if hit.Book.CountsOnly {
			continue
		}
		slices.SortFunc(matching, byScore)
		hit.Excerpts = slices.Repeat([]query.Excerpt{template}, min(len(matching), maxExcerpts))
		for j := range hit.Excerpts {
			hit.Excerpts[j].Page = matching[j].number
			quotations = append(quotations, quotation{hit.Book, &hit.Excerpts[j], marksOf(template, n)})
		}
	}
	return r.quote(ctx, quotations)
}

// account says which of the query's terms a hit has in its record, which it lacks,
// and which topic stands in for them.
func (r *ranking) account(hit *query.Hit, n *narrowing) {
	for _, t := range r.wanted {
		at := slices.IndexFunc(t.matches, func(m match) bool { return int(m.book) == hit.Book.Index })
		if at < 0 {
			hit.Missing = append(hit.Missing, t.String())
			continue
		}
		for _, field := range t.Fields {
			if field != query.Text && t.matches[at].counts[field] > 0 && !slices.Contains(hit.Fields, field) {
				hit.Fields = append(hit.Fields, field)
			}
		}
	}
	slices.Sort(hit.Fields)
	if len(n.with) > 0 && (hit.Reason == query.Listed || n.samePage) {
		hit.Via = hit.Book.Holding(n.with[0])
	} else if hit.Reason < query.AllWords {
		hit.Via = r.via(hit.Book)
	}
}

// marksOf returns what to mark in an excerpt: its words, or those of its topic and
// of any others that meet it on the page.
func marksOf(e query.Excerpt, n *narrowing) query.Query {
	if e.Topic == nil {
		return query.Parse(e.Words)
	}
	topics := []*collection.Topic{e.Topic}
	if n.samePage {
		topics = n.with
	}
	var q query.Query
	for _, t := range topics {
		for _, w := range t.Words {
			q = append(q, query.Plain(w.Word)...)
		}
	}
	return q
}

// quote reads the pages of some quotations and marks them.
func (s *Searcher) quote(ctx context.Context, quotations []quotation) error {
	refs := make([]store.PageRef, len(quotations))
	for i, q := range quotations {
		refs[i] = store.PageRef{Book: q.book.ID, Number: q.excerpt.Page}
	}
	pages, err := s.store.PagesAt(ctx, refs)
	for i, page := range pages {
		q := quotations[i]
		q.excerpt.Body = page.Body()
		q.excerpt.Marks = q.marked.Spans(q.excerpt.Body, q.book.Language)
	}
	return err
}

// Excerpts quotes the pages of a book that [Searcher.Inside] found for what was
// typed. A book that is known only by its counts gives the page numbers alone.
func (s *Searcher) Excerpts(ctx context.Context, b *collection.Book, typed string, hits []query.PageHit) ([]query.Excerpt, error) {
	excerpts := make([]query.Excerpt, len(hits))
	var quotations []quotation
	marked := query.Parse(typed)
	for i, hit := range hits {
		excerpts[i] = query.Excerpt{Page: hit.Page, Words: typed}
		if !b.CountsOnly {
			quotations = append(quotations, quotation{b, &excerpts[i], marked})
		}
	}
	return excerpts, s.quote(ctx, quotations)
}
