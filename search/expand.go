package search

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/query"
	"github.com/polyshelf/polyshelf/store"
)

const (
	// The best score for topics and for feedback, where that for the query's own words is one.
	topicWeight, feedbackWeight = 0.15, 1.0
	// feedbackWords are taken from feedbackPages, and shownWords of them are shown.
	feedbackWords, feedbackPages, shownWords = 30, 10, 8
	// A page's say in the feedback is its relative score to the power of trust, so
	// that a clear winner is not outvoted.
	trust = 8.0
	// A book that scores less than lift times its nearest books goes halfway there.
	nearestBooks, lift = 10, 1.4
)

// expand adds to the scores what the query's own words do not show.
func (r *ranking) expand(ctx context.Context, dropped []model.TopicID) error {
	for _, t := range r.likelyTopics(r.query.Where(query.Term.Loose)) {
		if slices.ContainsFunc(dropped, t.Includes) {
			r.expansion.Dropped = append(r.expansion.Dropped, t.Topic)
			continue
		}
		r.topics, r.expansion.Topics = append(r.topics, t), append(r.expansion.Topics, t.Topic)
	}
	if err := r.gatherFeedback(ctx); err != nil {
		return err
	}
	r.scores.add(feedbackWeight, r.bar(r.bm25(r.feedback)))
	r.scores.add(topicWeight, r.bar(r.topicScores()))
	r.scores = r.bar(r.smoothed())
	return nil
}

// candidate is a word that might join the query.
type candidate struct {
	word   string // Its first spelling.
	weight float64
}

// gatherFeedback finds the words that stand out on the best pages: a relevance
// model (Lavrenko and Croft, 2001), limited to the words that the topics know.
func (r *ranking) gatherFeedback(ctx context.Context) error {
	if 2*len(r.lexicon.queryWords(r.query)) <= len(r.wanted) {
		return nil // The pages would be about half of the query at most.
	}
	books := slices.DeleteFunc(r.top(r.scores, feedbackPages), func(b *collection.Book) bool { return r.bestPages[b] == 0 })
	refs := make([]store.PageRef, len(books))
	for i, b := range books {
		refs[i] = store.PageRef{Book: b.ID, Number: r.bestPages[b]}
	}
	pages, err := r.store.PagesAt(ctx, refs)
	if err != nil {
		return err
	}
	var candidates []candidate
	seen := make(map[int32]int) // By the first form of a word: its place among the candidates.
	for i, page := range pages {
		words := slices.DeleteFunc(r.lexicon.known(page.Body()), r.unsayable)
		say := math.Pow(r.scores[books[i].Index], trust) / float64(len(words)+10)
		for _, word := range words {
			forms := r.lexicon.formsOf(word)
			if _, ok := seen[forms[0]]; !ok {
				seen[forms[0]], candidates = len(candidates), append(candidates, candidate{word: word})
			}
			candidates[seen[forms[0]]].weight += say * math.Log(1+r.pages/r.lexicon.uses(forms))
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.weight, a.weight) })
	return r.adopt(ctx, first(candidates, feedbackWords))
}

// adopt looks up the words of the feedback.
func (r *ranking) adopt(ctx context.Context, candidates []candidate) (err error) {
	q := make(query.Query, len(candidates))
	for i, c := range candidates {
		q[i] = query.Term{Words: []string{c.word}, Fields: []query.Field{query.Text, query.Title}}
	}
	if r.feedback, err = r.look(ctx, q); err != nil {
		return err
	}
	own := strings.Join(r.query.Words(), " ")
	for i, t := range r.feedback {
		t.weight = candidates[i].weight * t.rarity
		if len(r.expansion.Words) == shownWords || len(q[i:i+1].Spans(own, r.language)) > 0 {
			continue
		}
		r.expansion.Words = append(r.expansion.Words, t.String())
		for _, m := range t.matches {
			r.standings[m.book].related = true
		}
	}
	return nil
}

func neighboursOf(s *collection.Snapshot) [][]collection.Neighbour {
	neighbours := make([][]collection.Neighbour, len(s.Books))
	for i, b := range s.Books {
		neighbours[i] = s.Related(b, nearestBooks)
	}
	return neighbours
}

// smoothed raises the books whose nearest neighbours score well, since books that are
// alike tend to answer the same queries. It lowers none.
func (r *ranking) smoothed() scores {
	smoothed := slices.Clone(r.scores)
	for i, neighbours := range r.neighbours() {
		var squares, similarity float64
		for _, n := range neighbours {
			squares += float64(n.Similarity) * r.scores[n.Book.Index] * r.scores[n.Book.Index]
			similarity += float64(n.Similarity)
		}
		if similarity > 0 {
			smoothed[i] += max(0, lift*math.Sqrt(squares/similarity)-r.scores[i]) / 2
		}
	}
	return smoothed
}
