package naming

import (
	"cmp"
	"slices"
	"strings"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/text"
	"github.com/polyshelf/polyshelf/model/vocabulary"
)

const (
	longestPhrase  = 3 // In words of the vocabulary.
	phrasesPerBook = 12
	// In a text longer than this many pages, a phrase must recur to count.
	shortTextPages = 40
)

// connectors are the function words that may stand inside a phrase.
var connectors = vocabulary.NewSet("of the s de du des la l d von der van di da del")

// Phrase is a term of several words, with its uses for one topic.
type Phrase struct {
	// Text is as printed, and Words are the vocabulary's words in it.
	Text  string
	Words []int32
	Count int32
	// Books is how many books' counts have been added up.
	Books int32
}

// Phrases returns the commonest phrases of each slot of a labelled book. A phrase
// is an unbroken run of the vocabulary's words, or two runs and what connects them:
// "natural selection", "House of Commons".
func Phrases(tokens *text.Tokens, d *model.Document, origins [][]vocabulary.Origin, labels *model.Labels) [][]Phrase {
	f := phraseFinder{tokens: tokens, labels: labels, seen: make(map[phraseKey]int32, d.Len()/4)}
	f.connects = make([]bool, len(tokens.Forms))
	for i, form := range tokens.Forms {
		f.connects[i] = len(form) <= 3 && connectors[strings.ToLower(form)]
	}
	for p := range d.Pages {
		f.scan(p, d.Pages[p], origins[p])
	}
	least := int32(1)
	if len(d.Pages) > shortTextPages {
		least = 2
	}
	found := slices.DeleteFunc(f.found, func(s sighting) bool { return s.count < least })
	slices.SortStableFunc(found, func(a, b sighting) int { return cmp.Compare(b.count, a.count) })
	phrases := make([][]Phrase, len(labels.Topics))
	for _, s := range found {
		if len(phrases[s.slot]) < phrasesPerBook {
			phrase := Phrase{Text: f.print(s.printed), Count: s.count, Books: 1}
			for _, word := range s.words[:s.length] {
				phrase.Words = append(phrase.Words, d.Words[word])
			}
			phrases[s.slot] = append(phrases[s.slot], phrase)
		}
	}
	return phrases
}

type phraseKey struct {
	words        [longestPhrase]int32
	slot, length uint8
	// span counts the connectors too.
	span uint16
}

type sighting struct {
	phraseKey
	count   int32
	printed []text.Token
}

type phraseFinder struct {
	tokens   *text.Tokens
	labels   *model.Labels
	connects []bool
	seen     map[phraseKey]int32
	found    []sighting
}

func (f *phraseFinder) scan(p int, words []int32, origins []vocabulary.Origin) {
	page := f.tokens.Pages[p]
	previous := -1 // Where the run before began, if a connector leads from it.
	for start, end := 0, 0; start < len(words); start = end {
		for end = start + 1; end < len(words) && origins[end].Word == origins[end-1].Word+1 && tight(page[origins[end].Word]); {
			end++
		}
		f.note(p, start, end, words, origins)
		if previous >= 0 {
			f.note(p, previous, end, words, origins)
		}
		previous = -1
		if end < len(words) && f.connected(page[origins[end-1].Word+1:origins[end].Word+1]) {
			previous = start
		}
	}
}

func tight(t text.Token) bool { return t.Joint() <= text.Space }

// connected reports whether all but the last of the tokens are connectors that lead
// to it. An article cannot open the connection.
func (f *phraseFinder) connected(tokens []text.Token) bool {
	if len(tokens) < 2 || len(tokens) > 3 || strings.EqualFold(f.tokens.Forms[tokens[0].Form()], "the") {
		return false
	}
	for i, t := range tokens {
		if !tight(t) || i+1 < len(tokens) && !f.connects[t.Form()] {
			return false
		}
	}
	return true
}

// note counts a phrase for the last of its words' slots that is a topic.
func (f *phraseFinder) note(p, start, end int, words []int32, origins []vocabulary.Origin) {
	if end-start < 2 || end-start > longestPhrase || slices.ContainsFunc(origins[start:end], func(o vocabulary.Origin) bool { return o.Split }) {
		return
	}
	printed := f.tokens.Pages[p][origins[start].Word : origins[end-1].Word+1]
	key := phraseKey{length: uint8(end - start), span: uint16(len(printed))}
	copy(key.words[:], words[start:end])
	topical := false
	for _, slot := range f.labels.Pages[p][start:end] {
		if f.labels.Topics[slot] >= 0 {
			key.slot, topical = slot, true
		}
	}
	if !topical {
		return
	}
	at, ok := f.seen[key]
	if !ok {
		at = int32(len(f.found))
		f.seen[key], f.found = at, append(f.found, sighting{phraseKey: key, printed: printed})
	}
	f.found[at].count++
	if printed[0].Joint() != text.Sentence {
		f.found[at].printed = printed // Capitals mean something only inside a sentence.
	}
}

func (f *phraseFinder) print(tokens []text.Token) string {
	var b strings.Builder
	for i, t := range tokens {
		switch joint := t.Joint(); {
		case i == 0, joint == text.Touching:
		case joint == text.Space:
			b.WriteByte(' ')
		case joint == text.Apostrophe:
			b.WriteString("’")
		default:
			b.WriteByte('-')
		}
		b.WriteString(f.tokens.Forms[t.Form()])
	}
	return b.String()
}

// MergePhrases adds up the phrases of several books and returns the n that are most
// widely used, each in the spelling that most books have.
func MergePhrases(phrases []Phrase, n int) []Phrase {
	spellings := make(map[string]int32)
	positions := make(map[string]int)
	var merged []Phrase
	for _, phrase := range phrases {
		spellings[phrase.Text] += phrase.Books
		key := strings.ToLower(strings.ReplaceAll(phrase.Text, "-", " "))
		at, ok := positions[key]
		if !ok {
			positions[key], merged = len(merged), append(merged, phrase)
			continue
		}
		m := &merged[at]
		m.Count, m.Books = m.Count+phrase.Count, m.Books+phrase.Books
		if spellings[phrase.Text] > spellings[m.Text] {
			m.Text = phrase.Text
		}
	}
	slices.SortStableFunc(merged, func(a, b Phrase) int {
		return cmp.Compare(int64(b.Count)*int64(b.Books), int64(a.Count)*int64(a.Books))
	})
	return slices.Clone(merged[:min(n, len(merged))])
}
