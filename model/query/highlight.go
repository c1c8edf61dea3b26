package query

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/polyshelf/polyshelf/model/text"
)

// Span is the part s[Start:End] of a string s.
type Span struct{ Start, End int }

// Spans returns where a query's terms stand in a page of a book in some language,
// in order and without overlaps. It agrees with the index on what matches.
func (q Query) Spans(page, language string) []Span {
	q = q.Where(Term.InText)
	if len(q) == 0 {
		return nil
	}
	words := slices.Collect(text.Words(page))
	plain := make([]string, len(words))
	for i, w := range words {
		plain[i] = text.Plain(page[w.Start:w.End])
	}
	var spans []Span
	for _, t := range q.Significant(language) {
		tests := t.tests(StemmerOf(language))
		for first := range words {
			if end := matchFrom(first, tests, words, plain); end > first {
				spans = append(spans, Span{words[first].Start, words[end-1].End})
			}
		}
	}
	return merged(spans)
}

// tests returns a function for each of the term's words that recognises it.
func (t Term) tests(stemmer Stemmer) []func(string) bool {
	tests := make([]func(string) bool, len(t.Words))
	for i, word := range t.Words {
		stem := stemmer.Stem(word)
		_, size := utf8.DecodeRuneInString(stem)
		tests[i] = func(s string) bool {
			return s == word || !t.Quoted && strings.Contains(s, stem[:size]) && stemmer.Stem(s) == stem
		}
	}
	return tests
}

// matchFrom returns the position after the words that pass the tests in turn, or
// 0. The halves of a word that a line break has split count as one.
func matchFrom(at int, tests []func(string) bool, words []text.Word, plain []string) int {
	for _, matches := range tests {
		switch {
		case at+1 < len(words) && words[at+1].Joint == text.LineHyphen && matches(plain[at]+plain[at+1]):
			at += 2
		case at < len(words) && matches(plain[at]):
			at++
		default:
			return 0
		}
	}
	return at
}

func merged(spans []Span) []Span {
	slices.SortFunc(spans, func(a, b Span) int { return cmp.Compare(a.Start, b.Start) })
	var out []Span
	for _, s := range spans {
		if last := len(out) - 1; last >= 0 && s.Start <= out[last].End {
			out[last].End = max(out[last].End, s.End)
			continue
		}
		out = append(out, s)
	}
	return out
}
