package overview

import (
	"cmp"
	"slices"
	"strings"

	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/text"
)

// Index is a list in alphabetical order that can be narrowed by typing.
type Index[T any] struct{ entries []entry[T] }

type entry[T any] struct {
	item T
	// words is the slug of the item's text, after a hyphen.
	words string
}

// newIndex files each item under the start of its text.
func newIndex[T any](items []T, textOf func(T) string) Index[T] {
	entries := make([]entry[T], len(items))
	for i, item := range items {
		entries[i] = entry[T]{item, "-" + text.Slug(textOf(item))}
	}
	slices.SortStableFunc(entries, func(a, b entry[T]) int { return cmp.Compare(a.words, b.words) })
	return Index[T]{entries}
}

// Find returns a new list of the items in which every word of the query begins a
// word, whatever the case and accents.
func (ix Index[T]) Find(query string) []T {
	var wanted []string
	for word := range strings.SplitSeq(text.Slug(query), "-") {
		wanted = append(wanted, "-"+word)
	}
	slices.Sort(wanted)
	wanted = slices.Compact(wanted)
	var found []T
	for _, e := range ix.entries {
		if !slices.ContainsFunc(wanted, func(word string) bool { return !strings.Contains(e.words, word) }) {
			found = append(found, e.item)
		}
	}
	return found
}

// Books indexes titles and authors. A leading English article does not file.
func Books(books []*collection.Book) Index[*collection.Book] {
	return newIndex(books, func(b *collection.Book) string {
		title := b.Title
		if first, rest, ok := strings.Cut(title, " "); ok && slices.Contains([]string{"a", "an", "the"}, strings.ToLower(first)) {
			title = rest + " " + first
		}
		return title + " " + strings.Join(b.Authors, " ")
	})
}

// Authors indexes the names of authors.
func Authors(s *collection.Snapshot) Index[*collection.Author] {
	return newIndex(s.Authors, func(a *collection.Author) string { return a.Name })
}

// Subjects indexes the subject headings and their beginnings.
func Subjects(s *collection.Snapshot) Index[*collection.Subject] {
	return newIndex(s.Subjects, func(subject *collection.Subject) string { return subject.String() })
}

// Topics indexes topics by their names, former names and words.
func Topics(topics []*collection.Topic) Index[*collection.Topic] {
	const wordsIndexed = 12
	return newIndex(topics, func(t *collection.Topic) string {
		words := append([]string{t.Name, t.Learned.Name}, t.Edits.FormerNames...)
		for _, w := range t.Words[:min(wordsIndexed, len(t.Words))] {
			words = append(words, w.Word)
		}
		return strings.Join(words, " ")
	})
}
