package opds

import (
	"cmp"
	"context"
	"net/url"

	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/web"
)

// wordsShown is how many words say what a topic is, and how many topics what a group is.
const wordsShown = 8

// Choice is an entry of a menu, which leads to another feed.
type Choice struct{ title, summary, path, kind string }

// Menu returns a feed of choices.
func (p Page) Menu(ctx context.Context, choices []Choice) *Feed {
	entries := make([]Entry, len(choices))
	for i, c := range choices {
		entries[i] = Entry{
			ID: web.AbsoluteURL(ctx, c.path), Title: c.title, Updated: moment(p.Updated), Content: c.summary,
			Links: []link{linkTo(ctx, "subsection", c.kind, c.path)},
		}
	}
	return p.feed(ctx, Navigation, entries)
}

// Start returns the catalogue's first choices, leaving out any that would be empty.
func Start(s *collection.Snapshot) []Choice {
	var choices []Choice
	if len(s.Groups) > 0 {
		choices = append(choices, Choice{"Topics by group", "Related shelves, gathered together.", GroupsPath, Navigation})
	}
	if s.Model != nil {
		choices = append(choices, Choice{"All topics", "A shelf for each subject that was learned from the books' pages.", TopicsPath, Navigation})
	}
	return append(choices,
		Choice{"All books", "In order of title.", BooksPath, Acquisition},
		Choice{"Recently added", "The newest arrivals first.", web.With(BooksPath, "sort", "added"), Acquisition})
}

// Groups returns a choice for each group.
func Groups(groups []*collection.Group) []Choice {
	return web.Each(groups, func(g *collection.Group) Choice {
		return Choice{g.Name, web.TopicNames(web.First(g.Topics, wordsShown)), GroupsPath + "/" + url.PathEscape(g.ID), Navigation}
	})
}

// Topics returns a choice for each topic.
func Topics(topics []*collection.Topic) []Choice {
	return web.Each(topics, func(t *collection.Topic) Choice { return Choice{t.Name, TopicSummary(t), topicPath(t), Acquisition} })
}

// TopicSummary says what a topic's shelf holds.
func TopicSummary(t *collection.Topic) string {
	return cmp.Or(t.Edits.ScopeNote, web.Words(t.Words, wordsShown), t.Name)
}

func topicPath(t *collection.Topic) string { return Root + web.TopicPath(t) }
