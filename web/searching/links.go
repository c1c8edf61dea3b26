// Package searching draws the pages of search: results, the senses of a word, and
// the matches inside one book.
package searching

import (
	"slices"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/query"
	"github.com/polyshelf/polyshelf/web"
)

// Path is the path of a search's first page.
func Path(r query.Request) string { return web.With("/search?" + r.Values().Encode()) }

func sensesPath(words string) string { return web.With("/search/senses", "q", words) }

func excerptPath(b *collection.Book, e query.Excerpt) string {
	if e.Topic != nil {
		return web.TopicPagePath(b, e.Page, e.Topic) + "#match"
	}
	return web.MatchPath(b, e.Page, e.Words)
}

func withText(r query.Request, text string) string {
	r.Text = text
	return Path(r)
}

func withExact(r query.Request, exact bool) string {
	r.Exact, r.Dropped = exact, nil
	return Path(r)
}

func withSense(r query.Request, sense model.TopicID) string {
	r.Sense = sense
	return Path(r)
}

func withSamePage(r query.Request, samePage bool) string {
	r.SamePage = samePage
	return Path(r)
}

func withoutYears(r query.Request) string {
	r.From, r.To = 0, 0
	return Path(r)
}

func withoutLimits(r query.Request) string {
	return Path(query.Request{Text: r.Text, Exact: r.Exact, Dropped: r.Dropped, Sort: r.Sort})
}

func dropping(r query.Request, t *collection.Topic) string {
	r.Dropped = append(slices.Clone(r.Dropped), t.ID)
	return Path(r)
}

func restoring(r query.Request, t *collection.Topic) string {
	r.Dropped = slices.DeleteFunc(slices.Clone(r.Dropped), t.Includes)
	return Path(r)
}
