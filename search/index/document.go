package index

import (
	"hash/crc32"
	"strconv"
	"strings"
	"unicode"

	"github.com/blevesearch/bleve/v2/document"
	bleve "github.com/blevesearch/bleve_index_api"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/query"
	"github.com/polyshelf/polyshelf/model/text"
)

// A book is one bleve document. Each [query.Field] has a term for every stem, and
// the term has one location for each spelling of the stem. That location's Start
// is the spelling's hash, and its ArrayPositions hold all the spelling's
// positions, as gaps. A location for each occurrence would take five times the
// room. Three more fields serve the index itself.
const (
	pagesField    = "pages"    // The one term pageStart, at the first word of every page.
	stemmerField  = "stemmer"  // The prefix of the book's terms.
	spellingField = "spelling" // Whole words, for corrections and completions.

	pageStart = "start"
)

// maxWordBytes is beyond any real word. Longer ones are cut.
const maxWordBytes = 100

// position is twice a word's number within its field, plus any flag.
type position uint64

// flag marks a word that is split by a line break, and so takes the next number
// too. On the start of a page it marks a listing.
const flag position = 1

func positionOf(word int) position { return position(word) << 1 }

func (p position) word() int { return int(p >> 1) }

// next returns the number of the following word.
func (p position) next() int { return p.word() + 1 + int(p&flag) }

// spelling is a plain word as the index knows it.
type spelling struct {
	plain, term string
	hash        int
}

func termPrefix(stemmer query.Stemmer) string { return string(stemmer) + ":" }

func spell(stemmer query.Stemmer, plain string) spelling {
	plain = plain[:min(len(plain), maxWordBytes)]
	s := spelling{plain: plain, term: termPrefix(stemmer) + stemmer.Stem(strings.ToValidUTF8(plain, ""))}
	if s.term[len(stemmer)+1:] != plain {
		s.hash = 1 + int(crc32.ChecksumIEEE([]byte(plain))>>12)
	}
	return s
}

// analyser turns books into documents. It remembers each word that it has seen,
// since books have most of their words in common.
type analyser map[printedWord]*spelling

type printedWord struct {
	stemmer query.Stemmer
	form    string
}

// maxRemembered bounds an analyser's memory.
const maxRemembered = 400_000

func (a analyser) spelling(stemmer query.Stemmer, form string) *spelling {
	if s := a[printedWord{stemmer, form}]; s != nil {
		return s
	}
	form = strings.Clone(form) // Or it would keep all of its book's forms alive.
	var s *spelling
	if plain := text.Plain(form); plain != form && text.Plain(plain) == plain {
		s = a.spelling(stemmer, plain)
	} else {
		s = new(spell(stemmer, plain))
	}
	a[printedWord{stemmer, form}] = s
	return s
}

func documentID(id model.BookID) string { return strconv.FormatInt(int64(id), 10) }

// document analyses a book. Its tokens are nil if it has no text.
func (a analyser) document(book *model.Book, record *model.Record, tokens *text.Tokens) bleve.Document {
	if len(a) > maxRemembered {
		clear(a)
	}
	stemmer := query.StemmerOf(book.Language)
	doc := document.NewDocument(documentID(book.ID))
	spellings := newField(spellingField, bleve.SkipFreqNorm)
	add := func(name query.Field, words map[*spelling]*occurrences, leastUses int) {
		f := newField(name.String(), bleve.IncludeTermVectors)
		for s, o := range words {
			f.add(s.term, s.hash, o.gaps)
			if len(o.gaps) >= leastUses && !strings.ContainsFunc(s.plain, unicode.IsDigit) {
				spellings.mark(s.plain)
			}
		}
		doc.AddField(f)
	}
	for name, values := range recordFields(book, record) {
		add(name, a.locate(stemmer, tokenise(values), 1), 1)
	}
	if tokens != nil {
		add(query.Text, a.locate(stemmer, tokens, 0), 2) // A word used once may be a misprint.
		doc.AddField(pageStarts(tokens))
	}
	stemmers := newField(stemmerField, bleve.SkipFreqNorm)
	stemmers.mark(termPrefix(stemmer))
	return doc.AddField(spellings).AddField(stemmers)
}

func recordFields(book *model.Book, record *model.Record) map[query.Field][]string {
	headings := make([]string, len(book.Headings))
	for i, heading := range book.Headings {
		headings[i] = heading.String()
	}
	return map[query.Field][]string{
		query.Title:       {book.Title, record.ScriptTitle},
		query.Author:      book.Authors,
		query.Subject:     headings,
		query.Description: {record.Description},
	}
}

// tokenise treats each of a field's values as a page.
func tokenise(values []string) *text.Tokens {
	pages := make([]model.Page, len(values))
	for i, value := range values {
		pages[i].Text = value
	}
	return text.Tokenise(&model.Text{Pages: pages})
}

// occurrences are ascending positions, each as its distance from the last.
type occurrences struct {
	gaps []uint64
	last position
}

func (o *occurrences) add(p position) {
	o.gaps = append(o.gaps, uint64(p-o.last))
	o.last = p
}

// locate finds the positions of every spelling. It leaves margin numbers unused
// after each page, so that with a margin no phrase runs on to the next.
func (a analyser) locate(stemmer query.Stemmer, tokens *text.Tokens, margin int) map[*spelling]*occurrences {
	words := make(map[*spelling]*occurrences, len(tokens.Forms))
	of := func(form string) *occurrences {
		s := a.spelling(stemmer, form)
		o := words[s]
		if o == nil {
			o = new(occurrences)
			words[s] = o
		}
		return o
	}
	byForm := make([]*occurrences, len(tokens.Forms))
	for i, form := range tokens.Forms {
		byForm[i] = of(form)
	}
	number, previous := 0, 0
	for _, page := range tokens.Pages {
		for _, token := range page {
			if token.Joint() == text.LineHyphen && number > 0 {
				of(tokens.Forms[previous] + tokens.Forms[token.Form()]).add(positionOf(number-1) | flag)
			}
			previous = token.Form()
			byForm[previous].add(positionOf(number))
			number++
		}
		number += margin
	}
	return words
}

// pageStarts gives the position of each page's first word, flagged if the page is a
// listing: one on which more than a tenth of the words are numbers.
func pageStarts(tokens *text.Tokens) *field {
	numeral := make([]int, len(tokens.Forms))
	for i, form := range tokens.Forms {
		if form != "" && '0' <= form[0] && form[0] <= '9' {
			numeral[i] = 1
		}
	}
	var starts occurrences
	number := 0
	for _, page := range tokens.Pages {
		numerals := 0
		for _, token := range page {
			numerals += numeral[token.Form()]
		}
		start := positionOf(number)
		if 10*numerals > len(page) {
			start |= flag
		}
		starts.add(start)
		number += len(page)
	}
	f := newField(pagesField, bleve.IncludeTermVectors)
	f.add(pageStart, 0, starts.gaps)
	return f
}
