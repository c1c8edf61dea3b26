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
	// maxCorrected is how many words of one query are corrected.
	maxCorrected = 4
	// A word that at most rareBooks have is corrected to one that is commoner times
	// as common, since scanned books hold misspellings too.
	rareBooks, commoner = 2, 20
	// guidingBooks is how many of the best hits guide a correction by their records.
	guidingBooks = 5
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

// correct returns what was typed with its doubtful words respelt, or nothing if
// there is no likelier spelling.
func (r *ranking) correct(ctx context.Context, typed string) (string, error) {
	doubtful, err := r.doubtful(ctx)
	if err != nil {
		return "", err
	}
	corrections := make(map[string]string)
	for _, t := range first(doubtful, maxCorrected) {
		similar, err := r.index.Similar(ctx, t.String())
		if err != nil {
			return "", err
		}
		if word := r.likeliest(r.presentable(similar), len(t.matches)); word != "" {
			corrections[t.String()] = word
		}
	}
	if len(corrections) == 0 {
		return "", nil
	}
	var corrected strings.Builder
	done := 0
	for w := range text.Words(typed) {
		if word, ok := corrections[text.Plain(typed[w.Start:w.End])]; ok {
			corrected.WriteString(typed[done:w.Start] + word)
			done = w.End
		}
	}
	return corrected.String() + typed[done:], nil
}

// doubtful returns the single words of the query that few books have, or none if
// the query names a book.
func (r *ranking) doubtful(ctx context.Context) ([]*term, error) {
	if slices.ContainsFunc(r.standings, r.isNamed) {
		return nil, nil
	}
	var words query.Query
	for _, t := range r.wanted {
		if len(t.matches) <= rareBooks {
			words = append(words, query.Plain(strings.Join(t.Words, " "))...)
		}
	}
	terms, err := r.look(ctx, words)
	return slices.DeleteFunc(terms, func(t *term) bool { return len(t.matches) > rareBooks }), err
}

// likeliest chooses a correction for a word that some books have: one from the
// record of a good hit, or else the commonest.
func (r *ranking) likeliest(similar []index.Word, books int) string {
	similar = slices.DeleteFunc(similar, func(w index.Word) bool { return w.Books < commoner*books })
	for _, b := range r.top(r.scores, guidingBooks) {
		record := query.PlainWords(b.Title + " " + strings.Join(b.Authors, " "))
		if i := slices.IndexFunc(similar, func(w index.Word) bool { return slices.Contains(record, w.Spelling) }); i >= 0 {
			return similar[i].Spelling
		}
	}
	if len(similar) == 0 {
		return ""
	}
	return similar[0].Spelling
}
