package search

import (
	"context"
	"slices"
	"strings"

	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/naming"
	"github.com/polyshelf/polyshelf/model/query"
	"github.com/polyshelf/polyshelf/model/text"
	"github.com/polyshelf/polyshelf/model/vocabulary"
	"github.com/polyshelf/polyshelf/search/index"
)

const (
	// leastTyped is the length in bytes from which a word is completed.
	leastTyped = 2
	// maxCompletions is how many ways of finishing a word are offered, and likelyWords how
	// many the model puts forward.
	maxCompletions, likelyWords = 3, 10
)

// Suggest returns what a reader may be typing.
func (s *Searcher) Suggest(ctx context.Context, typed string) (query.Suggestions, error) {
	words := query.Parse(typed).Words()
	if len(strings.Join(words, "")) < leastTyped {
		return query.Suggestions{}, nil
	}
	suggestions := query.Suggestions{Names: s.names().match(words, true)}
	var last text.Word
	for w := range text.Words(typed) {
		last = w
	}
	if last.End < len(typed) || last.End-last.Start < leastTyped {
		return suggestions, nil
	}
	beginning := index.Beginning{Prefix: text.Plain(typed[last.Start:])}
	if s.lexicon != nil {
		beginning.Likely = s.lexicon.commonest(beginning.Prefix, likelyWords)
	}
	completions, err := s.index.Complete(ctx, beginning)
	offered := maxCompletions
	if len(words) > 1 {
		offered = 1 // Rarer words are unlikely to follow the others.
	}
	for _, c := range first(s.presentable(completions), offered) {
		suggestions.Queries = append(suggestions.Queries, typed[:last.Start]+c.Spelling)
	}
	return suggestions, err
}

// unsayable reports whether a plain word is one that search must never propose.
// A reader may still look for it.
func (s *Searcher) unsayable(word string) bool { return naming.IsSlur(word) || s.blocked[word] }

// plainBlocked returns the blocked words as the index spells them.
func plainBlocked(s *collection.Snapshot) vocabulary.Set {
	return vocabulary.NewSet(text.Plain(strings.Join(s.Curation.BlockedWords, " ")))
}

func (s *Searcher) presentable(words []index.Word) []index.Word {
	return slices.DeleteFunc(words, func(w index.Word) bool { return s.unsayable(w.Spelling) })
}
