package vocabulary

import (
	"math/bits"
	"slices"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/text"
)

// Encoder rewrites books in a vocabulary. It is safe for concurrent use.
type Encoder struct {
	vocabulary *model.Vocabulary
	index      map[string]int32
}

// Origin is where a token of a [model.Document] stands among its page's words.
type Origin struct {
	Word int32
	// Split marks a token that takes in the next word too.
	Split bool
}

const unknown = -1

// NewEncoder returns an encoder for a vocabulary.
func NewEncoder(v *model.Vocabulary) *Encoder {
	e := &Encoder{vocabulary: v, index: make(map[string]int32, len(v.Words))}
	for i, word := range v.Words {
		e.index[word] = int32(i)
	}
	return e
}

// Encode returns a book's document, and the origin of each of its tokens. A page
// that is a list has none.
func (e *Encoder) Encode(tokens *text.Tokens, language string) (*model.Document, [][]Origin) {
	b := &book{Encoder: e, forms: formsOf(tokens, language), language: language}
	b.words = make([]int32, len(b.forms))
	for i, f := range b.forms {
		b.words[i] = unknown
		if word, ok := e.index[f.folded]; ok && f.content {
			b.words[i] = word
		}
	}
	b.findFragments(tokens)

	pages := make([][]int32, len(tokens.Pages))
	origins := make([][]Origin, len(tokens.Pages))
	lists := findLists(tokens, b.forms)
	for p, page := range tokens.Pages {
		if lists[p] {
			continue
		}
		length := len(page)
		if p+1 < len(tokens.Pages) && len(tokens.Pages[p+1]) > 0 && tokens.Pages[p+1][0].Joint() == text.LineHyphen {
			page = append(slices.Clip(page), tokens.Pages[p+1][0])
		}
		pages[p], origins[p] = b.encodePage(page, length)
	}
	return NewDocument(pages), origins
}

// NewDocument makes a document from pages of vocabulary indexes, which it takes over.
func NewDocument(pages [][]int32) *model.Document {
	// A set of bits keeps this cheap however large the vocabulary.
	var present []uint64
	for _, page := range pages {
		for _, word := range page {
			if grow := int(word/64) + 1 - len(present); grow > 0 {
				present = append(present, make([]uint64, grow)...)
			}
			present[word/64] |= 1 << (word % 64)
		}
	}
	d := &model.Document{Pages: pages}
	before := make([]int32, len(present))
	for i, set := range present {
		before[i] = int32(len(d.Words))
		for ; set != 0; set &= set - 1 {
			d.Words = append(d.Words, int32(64*i+bits.TrailingZeros64(set)))
		}
	}
	for _, page := range pages {
		for i, word := range page {
			page[i] = before[word/64] + int32(bits.OnesCount64(present[word/64]&(1<<(word%64)-1)))
		}
	}
	return d
}

// book is an encoding in progress. Its slices are indexed by form.
type book struct {
	*Encoder
	language  string
	forms     []form
	words     []int32
	fragments []bool
	joined    []byte
}

// encodePage encodes the first length tokens. A word that is split between two pages
// belongs to the first, so its end may follow them, and is skipped if it opens them.
func (b *book) encodePage(page []text.Token, length int) ([]int32, []Origin) {
	words, origins := make([]int32, 0, len(page)/2), make([]Origin, 0, len(page)/2)
	for i := 0; i < length; i++ {
		word, origin := b.words[page[i].Form()], Origin{Word: int32(i)}
		if i == 0 && page[0].Joint() == text.LineHyphen {
			continue
		}
		if i+1 < len(page) {
			if whole, ok := b.rejoin(page[i], page[i+1]); ok {
				word, origin.Split = whole, true
				i++
			}
		}
		if word != unknown {
			words, origins = append(words, word), append(origins, origin)
		}
	}
	return words, origins
}

// rejoin reports whether two tokens are the halves of one word, and which. Halves
// that the vocabulary cannot confirm stay apart only if both are words.
func (b *book) rejoin(head, tail text.Token) (int32, bool) {
	switch {
	case tail.Joint() == text.LineHyphen:
		whole := b.whole(head, tail)
		return whole, whole != unknown || b.words[head.Form()] == unknown || b.words[tail.Form()] == unknown ||
			IsStopWord(b.language, string(b.joined))
	case tail.Joint() == text.Space && b.fragments[tail.Form()]:
		whole := b.whole(head, tail)
		return whole, whole != unknown
	}
	return unknown, false
}

func (b *book) whole(head, tail text.Token) int32 {
	b.joined = append(append(b.joined[:0], b.forms[head.Form()].folded...), b.forms[tail.Form()].folded...)
	if word, ok := b.index[string(b.joined)]; ok && !IsStopWord(b.language, b.vocabulary.Words[word]) {
		return word
	}
	return unknown
}

// findFragments finds the ends of words whose hyphen the scanner dropped, such as
// "coln" and "tion": forms that mostly follow a word with which they make a
// commoner one.
func (b *book) findFragments(tokens *text.Tokens) {
	const hopeless = -2
	balance := make([]int32, len(b.forms))
	for i, f := range b.forms {
		if f.shape != lower || !f.content {
			balance[i] = hopeless
		}
	}
	for _, page := range tokens.Pages {
		for i := 1; i < len(page); i++ {
			tail := page[i].Form()
			if balance[tail] <= hopeless || page[i].Joint() == text.LineHyphen {
				continue
			}
			balance[tail]--
			if page[i].Joint() == text.Space && len(b.forms[page[i-1].Form()].folded) > 1 && b.completes(page[i-1], page[i]) {
				balance[tail] += 2
			}
		}
	}
	b.fragments = make([]bool, len(b.forms))
	for i := range balance {
		b.fragments[i] = balance[i] > 0
	}
}

// completes reports whether two tokens make a word that is commoner than one of them.
func (b *book) completes(head, tail text.Token) bool {
	whole := b.whole(head, tail)
	if whole == unknown {
		return false
	}
	rarer := func(half text.Token) bool {
		word := b.words[half.Form()]
		return b.forms[half.Form()].content && (word == unknown || b.vocabulary.Counts[word] < b.vocabulary.Counts[whole])
	}
	return rarer(head) || rarer(tail)
}
