package quality

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/vocabulary"
)

const (
	leastCoherence = 0.07
	// Among few pages even chance words cohere, so a topic must also come this near
	// the library's good topics.
	coherenceLag = 0.3
	// Words that this share of the books use are everyday words. A topic of those
	// must be all the more coherent to be a subject.
	everydayBreadth   = 0.74
	everydayCoherence = 0.16
	// Nouns follow an article far more often than this, and talk has few of them.
	talkDetermined = 0.25
	talkBreadth    = 0.55

	namesDetermined = 0.17

	castCreators, castCoherence = 5, 0.2
	oneWorkShare                = 0.85
	// In a library with fewer creators than this, one work may well be a subject's only one.
	manyCreators = 50
	// A topic is of a kind if this share of its leading words are.
	telltaleShare = 0.4
)

// Word is one of a topic's leading words.
type Word struct {
	Folded string
	Usage  vocabulary.Usage
}

// Library is what a topic is judged against.
type Library struct {
	Books, Creators int
	// Coherence is that of its good topics: the upper quartile.
	Coherence float32
	// Language is that of the book that has most of the topic.
	Language string
}

// Judge returns why a topic should be kept from readers, if it should.
func Judge(words []Word, q model.Quality, library Library) model.Flaw {
	mean := func(measure func(Word) float64) float64 {
		var sum float64
		for _, w := range words {
			sum += measure(w)
		}
		return sum / float64(max(1, len(words)))
	}
	mostly := func(is func(string) bool) bool {
		return mean(func(w Word) float64 {
			if is(w.Folded) {
				return 1
			}
			return 0
		}) >= telltaleShare
	}
	// Breadth means nothing among a few books, and articles are known in a few languages.
	breadth := mean(func(w Word) float64 { return float64(w.Usage.Books) / float64(library.Books+10) })
	determined := mean(func(w Word) float64 { return w.Usage.Rate(w.Usage.Determined) })
	// The people of one novel are names that follow no article, in a topic that little else holds together.
	cast := len(words) > 1 && isPerson(words[0]) && isPerson(words[1]) && q.Creators <= castCreators && q.Coherence < castCoherence
	english := library.Language == "" || library.Language == "en"
	everyday := breadth > everydayBreadth || english && breadth > talkBreadth && determined < talkDetermined

	switch {
	case mostly(vocabulary.IsAnyStopWord):
		return model.FlawForeign
	case english && mostly(isDialect):
		return model.FlawDialect
	case mostly(isScrap):
		return model.FlawDebris
	case mostly(func(word string) bool { return apparatus.Has(word) || scraps.Has(word) || endings.Has(word) }):
		return model.FlawFrontMatter
	case mostly(forenames.Has) && determined < namesDetermined:
		return model.FlawForenames
	case cast, library.Creators >= manyCreators && (q.Creators < 2 || q.TopWorkShare > oneWorkShare):
		return model.FlawOneWork
	case everyday && q.Coherence < everydayCoherence:
		return model.FlawFunctionWords
	case q.Coherence < max(leastCoherence, library.Coherence-coherenceLag):
		return model.FlawIncoherent
	}
	return model.FlawNone
}

func isPerson(w Word) bool {
	return w.Usage.Proper() > 0.8 && w.Usage.Rate(w.Usage.Determined) < 0.12 && w.Usage.Rate(w.Usage.Located) < 0.04
}

// oldSpelling matches verbs such as "knoweth", and the u and v of early printers: "ouer", "vpon".
var oldSpelling = regexp.MustCompile(`^.{3,}[^ib]eth$|[aeio]ue[drs]?$|^v[npst]`)

// isDialect knows some spellings of speech, and the forms of others: "goin", "knoweth".
func isDialect(word string) bool {
	stem, clipped := strings.CutSuffix(word, "in")
	return clipped && spokenVerbs.Has(stem) || spoken.Has(word) || oldSpelling.MatchString(word)
}

// isScrap reports whether a word is an abbreviation, a misreading or a fragment.
func isScrap(word string) bool { return scraps.Has(word) || isFragment(word) }

// isFragment reports whether a word is the end of another, or Latin letters without a vowel.
func isFragment(word string) bool {
	return endings.Has(word) || !strings.ContainsFunc(word, func(r rune) bool { return r > unicode.MaxASCII || strings.ContainsRune("aeiouy", r) })
}

// Presentable reports whether a folded word deserves a place in a topic's list.
func Presentable(word string) bool { return !isFragment(word) && !divisions.Has(word) }
