package main

import (
	"errors"
	"math/rand/v2"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/web"
)

const bookRoute = "/books/{book}"

// routes are what the site is timed on. A [visit] fills in the braces.
var routes = []string{
	"/", "/topics", "/topics/{topic}", "/books", bookRoute, "/books/{book}/pages/{page}?topic={topic}",
	"/books/{book}/topics/{topic}", "/books/{book}/text.txt", "/subjects", "/subjects/{subject}", "/authors",

	"/search?q={query}", "/search?q={phrase}", "/search?q=%22the+{word}%22", "/search/suggestions?q={prefix}", "/search/senses?q={word}",
	"/books/{book}/search?q={word}",

	"/staff", "/staff/topics", "/staff/topics/{topic}", "/staff/headings", "/staff/headings/{subject}", "/staff/gaps",
	"/staff/suggestions", "/staff/suggestions/{book}", "/staff/editions", "/staff/quality", "/staff/log",
	"/admin", "/admin/runs", "/admin/books", "/admin/imports",

	"/api/v1/books", "/api/v1/books/{book}", "/api/v1/books/{book}/shelves", "/api/v1/topics", "/api/v1/topics/{topic}",
	"/api/v1/search?q={query}", "/opds", "/opds/topics/{topic}", "/opds/search?q={query}", "/sitemap.xml",
}

// visit is what one reader is interested in: a book, one of its topics, and so on.
type visit struct{ *strings.Replacer }

// planVisits goes through the library's books in a fixed random order, and begins
// again if it runs out.
func planVisits(s *collection.Snapshot, count int) ([]visit, error) {
	books := slices.DeleteFunc(slices.Clone(s.Books), func(b *collection.Book) bool { return !web.Readable(b) || len(visibleTopics(b)) == 0 })
	if len(books) == 0 || len(s.Subjects) == 0 {
		return nil, errors.New("the library must be trained, and have subject headings")
	}
	random := rand.New(rand.NewPCG(1, 1)) //nolint:gosec // Every run must ask for the same pages.
	order := random.Perm(len(books))
	visits := make([]visit, count)
	for i := range visits {
		book := books[order[i%len(books)]]
		topic := pick(random, visibleTopics(book))
		word := pick(random, topic.Words).Word
		visits[i] = visit{strings.NewReplacer(
			"{book}", url.PathEscape(book.Key),
			"{page}", strconv.Itoa(1+random.IntN(book.Pages)),
			"{topic}", web.TopicParam(topic),
			"{subject}", url.PathEscape(pick(random, s.Subjects).ID),
			"{word}", url.QueryEscape(word),
			"{prefix}", url.QueryEscape(string(web.First([]rune(word), 3))),
			"{phrase}", url.QueryEscape(`"`+topic.Name+`"`),
			"{query}", url.QueryEscape(query(random, book, topic)),
		)}
	}
	return visits, nil
}

// query is what a reader might type: a topic's name, a few of its words, the start of
// a title or an author.
func query(random *rand.Rand, book *collection.Book, topic *collection.Topic) string {
	word := func() string { return pick(random, topic.Words).Word }
	return pick(random, []string{
		topic.Name, word(), word() + " " + word(), word() + " " + word() + " " + word(),
		strings.Join(web.First(strings.Fields(book.Title), 6), " "), web.Surname(book.Creator()) + " " + word(),
	})
}

func visibleTopics(b *collection.Book) []*collection.Topic {
	var topics []*collection.Topic
	for _, h := range b.Holdings {
		if !h.Topic.Hidden && len(h.Topic.Words) > 0 {
			topics = append(topics, h.Topic)
		}
	}
	return topics
}

func pick[T any](random *rand.Rand, among []T) T { return among[random.IntN(len(among))] }
