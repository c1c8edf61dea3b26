package searching

import (
	"fmt"
	"slices"
	"strings"

	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/query"
	"github.com/polyshelf/polyshelf/web"
)

var facetTitles = map[query.Facet]string{
	query.FacetTopic: "Topic", query.FacetSubject: "Subject heading", query.FacetAuthor: "Author",
	query.FacetDate: "Date", query.FacetLanguage: "Language",
}

var fieldNames = map[query.Field]string{
	query.Title: "title", query.Author: "author’s name", query.Subject: "subject headings", query.Description: "description",
}

func sortOptions(dated bool) []web.Option {
	options := []web.Option{
		{Value: string(query.ByRelevance), Label: "Best match"},
		{Value: string(query.ByTitle), Label: "Title"},
		{Value: string(query.ByAuthor), Label: "Author"},
	}
	if !dated {
		return options
	}
	return append(options, web.Option{Value: string(query.ByOldest), Label: "Oldest"}, web.Option{Value: string(query.ByNewest), Label: "Newest"})
}

func valueName(facet query.Facet, name string) string {
	switch {
	case name == "":
		return "one that is not in the library"
	case facet == query.FacetAuthor:
		return web.AuthorName(name)
	case facet == query.FacetLanguage:
		return web.Language(name)
	}
	return strings.ReplaceAll(name, " -- ", " — ")
}

func filterLabel(a query.Applied) string {
	if a.Exclude {
		return "Without " + strings.ToLower(facetTitles[a.Facet]) + ": " + valueName(a.Facet, a.Name)
	}
	return facetTitles[a.Facet] + ": " + valueName(a.Facet, a.Name)
}

func yearsLabel(r query.Request) string {
	switch {
	case r.To == 0:
		return fmt.Sprintf("From %d", r.From)
	case r.From == 0:
		return fmt.Sprintf("Up to %d", r.To)
	}
	return fmt.Sprintf("From %d to %d", r.From, r.To)
}

func title(r query.Request) string {
	if r.Text == "" {
		return "Search"
	}
	return web.Shorten(r.Text, 60) + " · Search"
}

// summary counts the works that were found, and how.
func summary(r query.Request, results *query.Results) string {
	works := web.Count(results.Total, "work")
	switch {
	case len(query.Parse(r.Text).Words()) == 0, results.Exact == results.Total:
		return works
	case results.Exact == 0:
		return works + ", none with all your words"
	}
	return fmt.Sprintf("%s with your words, and %s related", web.Count(results.Exact, "work"), web.Number(results.Total-results.Exact))
}

// list joins words as a sentence does, and counts those past the first few.
func list(words []string, conjunction string) string {
	const most = 4
	if len(words) > most {
		words = append(slices.Clone(words[:most-1]), web.Count(len(words)-most+1, "other word"))
	}
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
	}
	return strings.Join(words, "")
}

func quoted(words []string, conjunction string) string {
	return list(web.Each(words, func(word string) string { return "“" + web.Shorten(word, 60) + "”" }), conjunction)
}

// reason says in one line why a hit was found.
func reason(hit query.Hit, r query.Request) string {
	switch hit.Reason {
	case query.ExactTitle:
		return "This is the title you typed."
	case query.RelatedWords:
		return "It does not have your words, but uses those that stand near them in other books."
	case query.RelatedTopic:
		return "It does not have your words, but " + holding(hit.Via)
	case query.Listed:
		if r.SamePage && hit.Pages > 0 {
			return "It has " + web.Count(hit.Pages, "page") + " with this mix of topics."
		}
		if hit.Via != nil {
			return "It " + holding(hit.Via)
		}
		return ""
	case query.SomeWords:
		lack := "It lacks " + quoted(hit.Missing, "and")
		if hit.Via != nil {
			return lack + ", but " + holding(hit.Via)
		}
		return lack + ". " + where("The rest", hit)
	default:
		return where("Your words", hit)
	}
}

func where(subject string, hit query.Hit) string {
	var places, fields []string
	for _, field := range hit.Fields {
		fields = append(fields, fieldNames[field])
	}
	if len(fields) > 0 {
		places = append(places, "in the "+list(fields, "and"))
	}
	switch {
	case hit.Pages > 1 && !hit.Together && hit.Reason == query.AllWords:
		places = append(places, "spread over "+web.Count(hit.Pages, "page"))
	case hit.Pages > 0:
		places = append(places, "on "+web.Count(hit.Pages, "page"))
	case len(places) == 0:
		return ""
	}
	return subject + " are " + list(places, "and") + "."
}

// holding completes a sentence about a book with its part in a topic.
func holding(h *collection.Holding) string {
	if h.Pages <= 1 {
		return fmt.Sprintf("gives %s of its text to %s.", web.Percent(h.Share), h.Topic.Name)
	}
	return fmt.Sprintf("has about %s on %s.", web.Count(h.Pages, "page"), h.Topic.Name)
}

// hasSenses reports whether a query is one word or phrase, which may have several senses.
func hasSenses(r query.Request, results *query.Results) bool {
	q := query.Parse(r.Text)
	return len(q) == 1 && q[0].InText() && slices.ContainsFunc(results.Hits, func(hit query.Hit) bool { return hit.Pages > 0 && hit.Book.Placed })
}

func hasTopicFilter(r query.Request) bool {
	return slices.ContainsFunc(r.Filters, func(f query.Filter) bool { return f.Facet == query.FacetTopic })
}
