package search

import (
	"context"
	"slices"
	"strings"

	"github.com/polyshelf/polyshelf/model/query"
	"github.com/polyshelf/polyshelf/model/text"
	"github.com/polyshelf/polyshelf/search/index"
)

const (
	// maxCorrected is how many words of one query are corrected.
	maxCorrected = 4
	// A word that at most rareBooks have is corrected to one that is commoner times
	// as common, since scanned books hold misspellings too.
	rareBooks, commoner = 2, 20
	// guidingBooks is how many of the best hits guide a correction by their records.
	guidingBooks = 5
)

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
