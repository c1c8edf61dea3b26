package text

import (
	"encoding/binary"
	"errors"
	"strings"

	"github.com/polyshelf/polyshelf/model"
)

// Token is a word of a book: which of the book's forms it is, and its [Joint].
type Token uint32

const jointBits = 3

// Form returns the token's position in [Tokens.Forms].
func (t Token) Form() int { return int(t >> jointBits) }

// Joint returns what stands between the token and the one before.
func (t Token) Joint() Joint { return Joint(t & (1<<jointBits - 1)) }

// Tokens is a whole book cut into words, stop words included.
type Tokens struct {
	// Forms are its distinct words, normalised but with their case.
	Forms []string
	// Pages has one token for each word that [Words] finds in a page's body.
	Pages [][]Token
}

// Tokenise cuts the bodies of a book's pages into words. The words of a text
// known only by its counts never join into phrases.
func Tokenise(book *model.Text) *Tokens {
	tokens := &Tokens{Pages: make([][]Token, len(book.Pages))}
	forms := make(map[string]Token)
	hyphenated := false // Whether the last page ended in the middle of a word.
	for p, page := range book.Pages {
		body := page.Body()
		row := make([]Token, 0, len(body)/5)
		end := 0
		for w := range Words(body) {
			printed := body[w.Start:w.End]
			form, ok := forms[printed]
			if !ok {
				form = Token(len(tokens.Forms)) << jointBits
				forms[printed] = form
				tokens.Forms = append(tokens.Forms, Normalise(printed))
			}
			switch {
			case book.CountsOnly:
				w.Joint = Pause
			case hyphenated && len(row) == 0:
				w.Joint = LineHyphen
			}
			row, end = append(row, form|Token(w.Joint)), w.End
		}
		tokens.Pages[p] = row
		hyphenated = end > 0 && jointOf(body[end:]+"\n") == LineHyphen
	}
	return tokens
}

// Len returns the number of words in the book.
func (t *Tokens) Len() int {
	n := 0
	for _, page := range t.Pages {
		n += len(page)
	}
	return n
}

// MarshalBinary writes the forms, one to a line, and then each page's tokens.
// All numbers are unsigned varints, and every list is preceded by its length.
func (t *Tokens) MarshalBinary() ([]byte, error) {
	forms := strings.Join(t.Forms, "\n")
	data := make([]byte, 0, len(forms)+3*t.Len())
	data = binary.AppendUvarint(data, uint64(len(forms)))
	data = append(data, forms...)
	data = binary.AppendUvarint(data, uint64(len(t.Pages)))
	for _, page := range t.Pages {
		data = binary.AppendUvarint(data, uint64(len(page)))
		for _, token := range page {
			data = binary.AppendUvarint(data, uint64(token))
		}
	}
	return data, nil
}

// UnmarshalBinary reads what [Tokens.MarshalBinary] wrote.
func (t *Tokens) UnmarshalBinary(data []byte) error {
	damaged := false
	next := func(limit int) int {
		n, size := binary.Uvarint(data)
		if size <= 0 || n >= uint64(limit) {
			damaged = true
			return 0
		}
		data = data[size:]
		return int(n)
	}
	*t = Tokens{}
	if size := next(len(data)); size > 0 && size <= len(data) {
		t.Forms, data = strings.Split(string(data[:size]), "\n"), data[size:]
	}
	t.Pages = make([][]Token, next(len(data)))
	for p := 0; p < len(t.Pages) && !damaged; p++ {
		page := make([]Token, next(len(data)))
		for i := range page {
			page[i] = Token(next(len(t.Forms) << jointBits))
		}
		t.Pages[p] = page
	}
	if damaged || len(data) > 0 {
		return errors.New("damaged token data")
	}
	return nil
}
