package xhtml

import (
	"errors"
	"io"
	"iter"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/polyshelf/polyshelf/ingest/decode"
)

// Tokens yields those of HTML or XHTML in UTF-8. An error comes last.
func Tokens(r io.Reader) iter.Seq2[html.Token, error] {
	return func(yield func(html.Token, error) bool) {
		z := html.NewTokenizer(r)
		z.SetMaxBuf(decode.MaxText)
		z.AllowCDATA(true)
		for z.Next() != html.ErrorToken {
			token := z.Token()
			if token.Type == html.SelfClosingTagToken {
				z.NextIsNotRawText() // Or else <title/> would hold the rest of the file.
			}
			if !yield(token, nil) {
				return
			}
		}
		if err := z.Err(); !errors.Is(err, io.EOF) {
			yield(html.Token{}, err)
		}
	}
}

// Extent follows one element to its end. Its zero value is closed.
type Extent struct {
	name  string
	depth int
}

// ExtentOf begins at an element's first tag.
func ExtentOf(tag html.Token) Extent {
	if tag.Type == html.SelfClosingTagToken || slices.Contains([]atom.Atom{atom.Br, atom.Hr, atom.Img}, tag.DataAtom) {
		return Extent{}
	}
	return Extent{name: tag.Data, depth: 1}
}

// IsOpen reports whether the element's end is still to come.
func (e *Extent) IsOpen() bool { return e.depth > 0 }

// Follow takes note of the next token.
func (e *Extent) Follow(token html.Token) {
	switch {
	case !e.IsOpen():
	case token.Type == html.StartTagToken && token.Data == e.name:
		e.depth++
	case token.Type == html.EndTagToken && token.Data == e.name:
		e.depth--
	case token.Type == html.EndTagToken && token.DataAtom == atom.Ruby && (e.name == "rt" || e.name == "rp"):
		e.depth = 0 // HTML lets these go without end tags of their own.
	}
}

// Attr returns a tag's attribute, or "".
func Attr(tag html.Token, name string) string {
	for _, attr := range tag.Attr {
		if attr.Key == name {
			return attr.Val
		}
	}
	return ""
}

// HasWord reports whether a list such as a class attribute holds any of words.
func HasWord(list string, words ...string) bool {
	for word := range strings.FieldsSeq(list) {
		if slices.Contains(words, word) {
			return true
		}
	}
	return false
}
