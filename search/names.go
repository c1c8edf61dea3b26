package search

import (
	"cmp"
	"slices"
	"strings"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/query"
)

// maxNames is how many things of each kind a text may name.
const maxNames = 3

// names finds the library's things by what they are called.
type names struct {
	// titles holds, by [collection.Book.Index], each title as it is filed.
	titles []string
	// byTitle leads from a whole or main title, as it is filed, to its books.
	byTitle  map[string][]*collection.Book
	books    directory[*collection.Book]
	topics   directory[*collection.Topic]
	authors  directory[*collection.Author]
	subjects directory[*collection.Subject]
}

// directory lists things by name. One thing may be listed under several.
type directory[T comparable] []listing[T]

type listing[T comparable] struct {
	thing T
	// name is the plain words, with a space before and after each.
	name string
	// size ranks things whose names match equally well.
	size int
}

func spaced(words []string) string { return " " + strings.Join(words, " ") + " " }

func (d *directory[T]) add(thing T, name string, size int) {
	*d = append(*d, listing[T]{thing, spaced(query.PlainWords(name)), size})
}

func newNames(s *collection.Snapshot) *names {
	n := &names{titles: make([]string, len(s.Books)), byTitle: make(map[string][]*collection.Book)}
	for i, b := range s.Books {
		n.titles[i] = filed(query.PlainWords(b.Title))
		n.byTitle[n.titles[i]] = append(n.byTitle[n.titles[i]], b)
		if main := filed(query.PlainWords(mainTitle(b.Title))); main != n.titles[i] {
			n.byTitle[main] = append(n.byTitle[main], b)
		}
		if b.Work == b {
			n.books.add(b, b.Title, -len(b.Title))
		}
	}
	for _, t := range s.Topics {
		if t.Hidden {
			continue
		}
		for _, name := range topicNames(s, t) {
			n.topics.add(t, name, t.Pages)
		}
	}
	for _, author := range s.Authors {
		n.authors.add(author, author.Name, len(author.Books))
	}
	for _, subject := range s.Subjects {
		n.subjects.add(subject, subject.String(), len(subject.Under))
	}
	return n
}

// topicNames returns a topic's name, its former names and those of the topics that
// were merged into it.
func topicNames(s *collection.Snapshot, t *collection.Topic) []string {
	all := append([]string{t.Name, t.Learned.Name}, t.Edits.FormerNames...)
	for _, id := range t.Merged {
		at, _ := slices.BinarySearchFunc(s.Model.Topics, id, func(t model.Topic, id model.TopicID) int { return cmp.Compare(t.ID, id) })
		all = append(all, s.Model.Topics[at].Name)
		all = append(append(all, s.Curation.Topics[id].Name), s.Curation.Topics[id].FormerNames...)
	}
	return slices.DeleteFunc(slices.Compact(all), func(name string) bool { return name == "" || name != t.Name && s.Blocked(name) })
}

// mainTitle leaves out a subtitle.
func mainTitle(title string) string {
	title = strings.ToLower(model.MainTitle(title))
	for _, separator := range []string{", or ", ", vol"} {
		title, _, _ = strings.Cut(title, separator)
	}
	return title
}

var articles = []string{"the", "a", "an", "le", "la", "les", "l", "der", "die", "das", "el", "il"}

// filed joins a title's plain words without any opening article.
func filed(words []string) string {
	if len(words) > 1 && slices.Contains(articles, words[0]) {
		words = words[1:]
	}
	return strings.Join(words, " ")
}

// titled returns the books whose title a query is.
func (n *names) titled(q query.Query) []*collection.Book {
	q = q.Where(func(t query.Term) bool { return slices.Contains(t.Fields, query.Title) })
	if title := filed(q.Words()); title != "" {
		return n.byTitle[title]
	}
	return nil
}

// topicsCalled returns the topics whose name or former name a query is.
func (n *names) topicsCalled(q query.Query) []*collection.Topic {
	var topics []*collection.Topic
	name := spaced(q.Words())
	for _, l := range n.topics {
		if l.name == name {
			topics = append(topics, l.thing)
		}
	}
	return topics
}

// match returns the things whose names have all the words. If the last word is
// unfinished, it may begin a longer one, and books are among the things.
func (n *names) match(words []string, unfinished bool) query.Names {
	if len(words) == 0 {
		return query.Names{}
	}
	parts := make([]string, len(words))
	for i, word := range words {
		parts[i] = " " + word + " "
	}
	var found query.Names
	if last := len(parts) - 1; unfinished {
		parts[last] = strings.TrimSuffix(parts[last], " ")
		found.Books = n.books.match(parts)
	}
	found.Topics, found.Authors, found.Subjects = n.topics.match(parts), n.authors.match(parts), n.subjects.match(parts)
	return found
}

// match ranks first a name that is all the parts, then those that begin with them.
func (d directory[T]) match(parts []string) []T {
	var found []listing[T]
	for _, l := range d {
		if !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(l.name, part) }) {
			found = append(found, l)
		}
	}
	whole := strings.ReplaceAll(strings.Join(parts, ""), "  ", " ")
	distance := func(l listing[T]) int {
		switch {
		case l.name == whole:
			return 0
		case strings.HasPrefix(strings.TrimPrefix(l.name, " the"), parts[0]):
			return 1
		}
		return 2
	}
	slices.SortStableFunc(found, func(a, b listing[T]) int { return cmp.Or(distance(a)-distance(b), b.size-a.size) })
	var things []T
	for i := 0; i < len(found) && len(things) < maxNames; i++ {
		if !slices.Contains(things, found[i].thing) {
			things = append(things, found[i].thing)
		}
	}
	return things
}
