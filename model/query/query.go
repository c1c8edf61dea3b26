// Package query is the language of searching: what a reader may type, where it
// stands in a page, the state of a search as a URL, and the results.
package query

import (
	"regexp"
	"slices"
	"strings"

	"github.com/polyshelf/polyshelf/model/text"
	"github.com/polyshelf/polyshelf/model/vocabulary"
)

// maxWords is the most words of a query that count. The rest are ignored.
const maxWords = 400

// Field is a part of a book that can be searched.
type Field uint8

// The fields. Text is the book's pages and the others are its record.
const (
	Text Field = iota
	Title
	Author
	Subject
	Description
	// FieldCount is the number of fields.
	FieldCount
)

// everywhere lists all the fields.
var everywhere = []Field{Text, Title, Author, Subject, Description}

var fieldNames = [FieldCount]string{"text", "title", "author", "subject", "description"}

// String returns the name by which a query asks for the field.
func (f Field) String() string { return fieldNames[f] }

// Term is a word or phrase to look for.
type Term struct {
	// Words are plain, as [text.Plain] gives them. Several must stand together.
	Words []string
	// Fields is [everywhere] unless the query names one.
	Fields []Field
	// Quoted terms match only as they are spelt. Others match any form of a word.
	Quoted   bool
	Excluded bool
}

// Required reports whether a book must have the term, however well it matches
// otherwise. Such a term is never expanded.
func (t Term) Required() bool { return !t.Excluded && (t.Quoted || len(t.Fields) == 1) }

// Loose reports whether the term is a bare word, which may be expanded.
func (t Term) Loose() bool { return !t.Excluded && !t.Required() }

// InText reports whether the term is wanted in a book's pages.
func (t Term) InText() bool { return !t.Excluded && t.Fields[0] == Text }

// String returns the term's words.
func (t Term) String() string { return strings.Join(t.Words, " ") }

// Query is a list of terms, in the order typed.
type Query []Term

// clause matches an optional minus sign, an optional field, and then a quotation,
// which need not be closed, or a run of characters without a space.
var clause = regexp.MustCompile(`(?i)([-−]?)(?:(` + strings.Join(fieldNames[:], "|") + `):\s*)?(?:["“”„«]([^"“”»]*)["“”»]?|([^\s\p{Z}"“”„«]+))`)

// Parse reads what a reader typed. It accepts anything: what is not syntax is words.
func Parse(typed string) Query {
	var q Query
	for _, m := range clause.FindAllStringSubmatch(typed, maxWords) {
		minus, field, quoted, bare := m[1], m[2], m[3], m[4]
		template := Term{Fields: everywhere, Quoted: quoted != "", Excluded: minus != "" && !strings.HasPrefix(bare, "-")}
		if i := slices.Index(fieldNames[:], strings.ToLower(field)); i >= 0 {
			template.Fields = []Field{Field(i)}
		}
		if template.Quoted || template.Excluded {
			template.Words = PlainWords(quoted + bare)
			q = append(q, template)
			continue
		}
		for _, t := range Plain(bare) {
			template.Words = t.Words
			q = append(q, template)
		}
	}
	return q.limited()
}

// Plain makes a query of plain words, in which nothing is syntax. In scripts
// without spaces, each pair of neighbours is a term.
func Plain(s string) Query {
	var q Query
	for w := range text.Words(s) {
		words := []string{text.Plain(s[w.Start:w.End])}
		if w.Joint == text.Touching {
			last := q[len(q)-1].Words
			words = []string{last[len(last)-1], words[0]}
			if len(last) == 1 {
				q = q[:len(q)-1]
			}
		}
		q = append(q, Term{Words: words, Fields: everywhere})
	}
	return q.limited()
}

// PlainWords returns the words of s as [text.Plain] spells them.
func PlainWords(s string) []string {
	var words []string
	for w := range text.Words(s) {
		words = append(words, text.Plain(s[w.Start:w.End]))
	}
	return words
}

// limited drops empty terms, and words beyond [maxWords].
func (q Query) limited() Query {
	var kept Query
	room := maxWords
	for _, t := range q {
		t.Words = t.Words[:min(len(t.Words), room)]
		if room -= len(t.Words); t.String() != "" {
			kept = append(kept, t)
		}
	}
	return kept
}

// Where returns the terms that pass a test.
func (q Query) Where(keep func(Term) bool) Query {
	return slices.DeleteFunc(slices.Clone(q), func(t Term) bool { return !keep(t) })
}

// Significant drops a language's function words, unless they are quoted or
// nothing else is wanted.
func (q Query) Significant(language string) Query {
	kept := q.Where(func(t Term) bool { return t.Quoted || t.Excluded || !vocabulary.IsBasicStopWord(language, t.String()) })
	if slices.ContainsFunc(kept, func(t Term) bool { return !t.Excluded }) {
		return kept
	}
	return q
}

// Words returns the words that the query wants, without its syntax.
func (q Query) Words() []string {
	var words []string
	for _, t := range q {
		if !t.Excluded {
			words = append(words, t.Words...)
		}
	}
	return words
}
