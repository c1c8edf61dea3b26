// Package vocabulary settles which words a run knows, and rewrites books in
// them: without stop words, and with split words joined.
package vocabulary

import (
	"maps"
	"slices"
	"strings"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/text"
)

// Tally counts the content words of some books.
type Tally struct {
	Books int
	Words map[string]*Count
}

// Count is what a [Tally] knows of one folded word.
type Count struct {
	Usage Usage
	// Halves counts its uses as one half of a word split at a line's end.
	Halves int32
	// Capital is the word's commonest capitalised spelling, and Votes its uses in
	// the book that has most.
	Capital string
	Votes   int32
}

// Add counts a book. The halves of a word split at a line's end are counted apart,
// so that only whole words can confirm a join.
func (t *Tally) Add(tokens *text.Tokens, language string) {
	forms := formsOf(tokens, language)
	formCues := make([]cue, len(forms))
	for i, f := range forms {
		formCues[i] = cues[f.folded]
	}
	usages, halves := make([]Usage, len(forms)), make([]int32, len(forms))
	for _, page := range tokens.Pages {
		before := noCue
		for i, token := range page {
			f, next := token.Form(), text.Token(text.Sentence)
			if i+1 < len(page) {
				next = page[i+1]
			}
			switch {
			case !forms[f].content:
			case token.Joint() == text.LineHyphen || next.Joint() == text.LineHyphen:
				halves[f]++
			default:
				closing := next.Joint() > text.Space || !forms[next.Form()].content
				usages[f].observe(forms[f].shape, token.Joint(), before, closing)
			}
			before = formCues[f]
		}
	}
	seen := make(map[*Count]bool, len(forms))
	for i, f := range forms {
		if usages[i].Count+halves[i] == 0 {
			continue
		}
		one := Count{Usage: usages[i], Halves: halves[i]}
		if f.shape == capitalised {
			one.Capital, one.Votes = tokens.Forms[i], usages[i].Count
		}
		if count := t.add(f.folded, &one); usages[i].Count > 0 && !seen[count] {
			seen[count] = true
			count.Usage.Books++
		}
	}
	t.Books++
}

func (t *Tally) add(word string, more *Count) *Count {
	count := t.Words[word]
	if count == nil {
		if t.Words == nil {
			t.Words = make(map[string]*Count)
		}
		count = new(Count)
		t.Words[strings.Clone(word)] = count
	}
	count.Usage.add(more.Usage)
	count.Halves += more.Halves
	if more.Votes > count.Votes {
		count.Capital, count.Votes = strings.Clone(more.Capital), more.Votes
	}
	return count
}

// Merge adds another tally to this one.
func (t *Tally) Merge(other *Tally) {
	t.Books += other.Books
	for word, count := range other.Words {
		t.add(word, count)
	}
}

// DropSingletons forgets the words that were used once. In scanned books most
// words are, and nearly all of those are misreadings.
func (t *Tally) DropSingletons() {
	maps.DeleteFunc(t.Words, func(_ string, c *Count) bool { return c.Usage.Count+c.Halves == 1 })
}

// Vocabulary returns the words that enough books use, and the usage of each. It
// leaves out the given stop words, and fragments: words that are mostly halves.
func (t *Tally) Vocabulary(stopWords []string) (model.Vocabulary, []Usage) {
	v := model.Vocabulary{BookCount: t.Books}
	stopped := NewSet(strings.Join(stopWords, " "))
	for word, count := range t.Words {
		if int(count.Usage.Books) >= t.leastBooks() && count.Halves <= count.Usage.Count && !stopped[word] {
			v.Words = append(v.Words, word)
		}
	}
	slices.Sort(v.Words)
	usages := make([]Usage, len(v.Words))
	for i, word := range v.Words {
		count := t.Words[word]
		usages[i] = count.Usage
		v.Forms = append(v.Forms, count.usualForm(word))
		v.Counts = append(v.Counts, count.Usage.Count)
		v.Books = append(v.Books, count.Usage.Books)
		v.TokenCount += int64(count.Usage.Count)
	}
	return v, usages
}

// leastBooks is how many books must use a word. A small library cannot spare
// any, and in a huge one even misreadings recur.
func (t *Tally) leastBooks() int {
	return max(min(1+t.Books/100, 3), t.Books/5000)
}

func (c *Count) usualForm(word string) string {
	const longestAcronym = 5
	switch u := c.Usage; {
	case len(word) <= longestAcronym && u.Rate(u.Shouted) > 0.8:
		return strings.ToUpper(word)
	case u.Proper() > 0.55:
		return c.Capital
	}
	return word
}
