package searching

import (
	"context"

	"github.com/polyshelf/polyshelf/model/query"
	"github.com/polyshelf/polyshelf/web"
)

// Suggestion is an entry of the list under the search box.
type Suggestion struct {
	Label string `json:"label"`
	Kind  string `json:"kind"`
	URL   string `json:"url"`
}

// Suggestions lists what a reader may be typing, in the order shown.
func Suggestions(ctx context.Context, found query.Suggestions) []Suggestion {
	entries := []Suggestion{}
	add := func(label, kind, path string) {
		entries = append(entries, Suggestion{web.Shorten(label, 80), kind, string(web.URL(ctx, path))})
	}
	for _, text := range found.Queries {
		add(text, "", Path(query.Request{Text: text}))
	}
	for _, b := range found.Books {
		add(b.Title, "Book", web.BookPath(b))
	}
	for _, t := range found.Topics {
		add(t.Name, "Topic", web.TopicPath(t))
	}
	for _, a := range web.First(found.Authors, 2) {
		add(web.AuthorName(a.Name), "Author", web.AuthorPath(a))
	}
	for _, s := range web.First(found.Subjects, 2) {
		add(web.HeadingName(s.Heading), "Heading", web.SubjectPath(s))
	}
	return entries
}
