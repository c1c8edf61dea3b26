package suggestion

import (
	"slices"

	"github.com/polyshelf/polyshelf/model"
)

// A suggestion comes with up to so many similar books and passages.
const mostSimilar, mostSupport = 3, 3

// explain turns a book's ranked candidates into suggestions. It is given the topics that
// the book's teachers have with each heading.
func (c *catalogue) explain(b *book, topics []model.Vector) (suggestions []Suggestion) {
	for _, candidate := range b.candidates {
		suggestions = append(suggestions, Suggestion{
			Subject:    c.headings[candidate.heading].ID,
			Confidence: candidate.confidence,
			Support:    c.support(b, topics[candidate.heading]),
			Similar:    b.similar(candidate.heading),
		})
	}
	return suggestions
}

// support finds the book's best passages on the topics that it shares with a heading's carriers.
func (c *catalogue) support(b *book, topics model.Vector) (support []Support) {
	shared := topics.Map(func(t model.Entry) float64 { return float64(t.Value * b.profile.Topics.At(t.Index)) })
	for _, t := range shared.Ranked(2 * mostSupport) {
		held := b.Holding(c.snapshot.Topic(c.lexicon.Topics[t.Index]))
		if t.Value == 0 || held == nil || held.Topic.Hidden || len(support) == mostSupport {
			continue
		}
		if !slices.ContainsFunc(support, func(s Support) bool { return s.Peak == held.Best.Peak }) {
			support = append(support, Support{held.Topic.ID, held.Best})
		}
	}
	return support
}

// similar returns the book's nearest teachers that carry a heading.
func (b *book) similar(heading int32) (books []model.BookID) {
	for _, n := range b.near {
		if len(books) < mostSimilar && n.carries(heading) {
			books = append(books, n.ID)
		}
	}
	return books
}
