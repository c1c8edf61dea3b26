package suggestion

import (
	"slices"
	"strings"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/text"
)

// heading is a subject that some book carries, with the words that would bear it out.
type heading struct {
	*collection.Subject
	// parts numbers its main term and its subdivisions.
	parts []int32
	// main and rest are the words of the main term and of the subdivisions.
	main, rest []spelling
}

func newHeading(subject *collection.Subject, parts numbering[string], speller *speller) *heading {
	h := &heading{Subject: subject}
	for i, part := range strings.Split(subject.ID, "--") {
		h.parts = append(h.parts, parts.of(part))
		for word := range strings.SplitSeq(part, "-") {
			switch s := speller.spell(word); {
			case len(s.words) == 0:
			case i == 0:
				h.main = append(h.main, s)
			default:
				h.rest = append(h.rest, s)
			}
		}
	}
	return h
}

// spelling is a word of a heading, as the vocabulary's words that could stand for it.
type spelling struct {
	words  []int32
	rarity float32
}

// speller finds the vocabulary's words by their plain spelling, since a heading's ID has
// no accents.
type speller struct {
	vocabulary *model.Vocabulary
	words      []plainWord // In order of spelling.
}

type plainWord struct {
	plain string
	index int32
}

func newSpeller(v *model.Vocabulary) *speller {
	words := make([]plainWord, len(v.Words))
	for i, word := range v.Words {
		words[i] = plainWord{text.Plain(word), int32(i)}
	}
	slices.SortStableFunc(words, func(a, b plainWord) int { return strings.Compare(a.plain, b.plain) })
	return &speller{v, words}
}

// spell finds a plain word in the singular and the plural and, if it is long, with other
// endings: "Egypt" is borne out by "Egyptians".
func (s *speller) spell(word string) spelling {
	const shortestStem, ending, mostKin = 5, 2, 20
	var words []int32
	gather := func(from string, matches func(plain, from string) bool) {
		i, _ := slices.BinarySearchFunc(s.words, from, func(w plainWord, from string) int { return strings.Compare(w.plain, from) })
		for ; i < len(s.words) && matches(s.words[i].plain, from) && len(words) < mostKin; i++ {
			words = append(words, s.words[i].index)
		}
	}
	forms := []string{word, word + "s", strings.TrimSuffix(word, "s"), strings.TrimSuffix(word, "es")}
	if stem, plural := strings.CutSuffix(word, "ies"); plural {
		forms = append(forms, stem+"y")
	}
	for _, form := range forms {
		gather(form, strings.EqualFold)
	}
	if letters := []rune(word); len(letters) >= shortestStem {
		gather(string(letters[:max(shortestStem, len(letters)-ending)]), strings.HasPrefix)
	}
	if len(words) == 0 {
		return spelling{}
	}
	return spelling{words, float32(s.vocabulary.Rarity(words[0]))}
}

// presence returns the mean, weighted by rarity, and the least of the words' strengths.
func presence(words []spelling, strength func(word int32) float32) (mean, least float32) {
	var total float32
	for i, s := range words {
		var best float32
		for _, word := range s.words {
			best = max(best, strength(word))
		}
		if i == 0 || best < least {
			least = best
		}
		mean, total = mean+best*s.rarity, total+s.rarity
	}
	if total == 0 {
		return 0, 0
	}
	return mean / total, least
}
