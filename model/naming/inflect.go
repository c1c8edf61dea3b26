package naming

import (
	"strings"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/text"
	"github.com/polyshelf/polyshelf/model/vocabulary"
)

// stem is crude on purpose, and works in any language that inflects at the end: it
// need only tell whether two words would repeat each other in a name.
func stem(word string) string {
	const length = 5
	for _, ending := range []string{"s", "e"} {
		if len(word) > 3 {
			word = strings.TrimSuffix(word, ending)
		}
	}
	for _, ending := range []string{"ing", "ery"} {
		if len(word) > 6 {
			word = strings.TrimSuffix(word, ending)
		}
	}
	if root, ok := strings.CutSuffix(word, "men"); ok {
		word = root + "man"
	}
	letters := 0
	for end := range word {
		if letters++; letters > length {
			return word[:end]
		}
	}
	return word
}

// sameRoot reports whether two proper names begin alike, as "Rome" and "Romans" do.
func sameRoot(a, b string) bool {
	length := min(4, max(3, min(len(a), len(b))-1))
	return strings.HasPrefix(a, b[:length])
}

func stemsOf(s string) vocabulary.Set {
	stems := make(vocabulary.Set)
	for w := range text.Words(s) {
		stems[stem(text.Fold(s[w.Start:w.End]))] = true
	}
	return stems
}

// numbers returns a word's singular and plural, or the word alone. The one to name a
// topic by comes first: "Bees" if the topic or its best pages often have the plural,
// but "Water".
func (n *Namer) numbers(word int32, mean, pages model.Vector) []int32 {
	const often, sometimes, countable = 0.3, 0.05, 0.2
	one, many := word, word
	if singular, ok := n.singular(word); ok {
		one = singular
	} else if plural, ok := n.plural(word); ok {
		many = plural
	}
	if one == many {
		return []int32{word}
	}
	has := func(v model.Vector, share float32) bool { return v.At(many) > share*v.At(one) }
	counted := n.vocabulary.Frequency(many) >= countable*n.vocabulary.Frequency(one)
	if has(mean, often) || counted && (has(mean, sometimes) || has(pages, often)) {
		return []int32{many, one}
	}
	return []int32{one, many}
}

// pluralEndings pairs an English plural's ending with its singular's.
var pluralEndings = [][2]string{{"s", ""}, {"es", ""}, {"ies", "y"}, {"men", "man"}, {"ves", "f"}, {"ves", "fe"}}

func (n *Namer) singular(word int32) (int32, bool) { return n.inflect(word, 0, 1) }
func (n *Namer) plural(word int32) (int32, bool)   { return n.inflect(word, 1, 0) }

// inflect swaps a word's ending, if that makes a word that is capitalised alike.
func (n *Namer) inflect(word int32, from, to int) (int32, bool) {
	v := n.vocabulary
	for _, endings := range pluralEndings {
		if root, ok := strings.CutSuffix(v.Words[word], endings[from]); ok {
			if other, known := v.Find(root + endings[to]); known && (v.Forms[other] == v.Words[other]) == (v.Forms[word] == v.Words[word]) {
				return other, true
			}
		}
	}
	return 0, false
}
