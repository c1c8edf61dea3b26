package quality

import (
	"cmp"
	"slices"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/vocabulary"
)

const (
	// Among few pages even chance words cohere, so a topic must come this near the
	// library's upper quartile.
	coherenceLag = 0.3
	// A topic is of a kind if this share of its leading words are.
	telltaleShare = 0.4
	// Forenames follow an article less often than this.
	namesDetermined = 0.17
	// Words that this share of the books use are everyday words.
	everydayBreadth = 0.55

	oneWorkShare = 0.85
	// However poor its topics, a library shows this many, or half of them.
	fewestShown = 8
)

// Word is one of a topic's leading words.
type Word struct {
	Folded string
	Usage  vocabulary.Usage
	// Coverage is the share of the topic's best pages that have it.
	Coverage float64
}

// Case is what a topic is judged by.
type Case struct {
	model.Quality
	Words []Word
	// Agreement is how alike its best pages are in different books, or zero if only one creator has any.
	Agreement float64
	// Nameability is the log-odds that its best terms belong in a name.
	Nameability float64
	// Language is that of the book that has most of it.
	Language string
}

// Judge returns why each of a library's topics should be kept from readers, if it should.
func Judge(cases []Case, library model.Extent) []model.Flaw {
	if len(cases) == 0 {
		return nil
	}
	ranked := make([]int, len(cases))
	for i := range ranked {
		ranked[i] = i
	}
	slices.SortStableFunc(ranked, func(a, b int) int { return cmp.Compare(cases[b].Coherence, cases[a].Coherence) })
	leastCoherence := cases[ranked[len(ranked)/4]].Coherence - coherenceLag

	flaws, telltales, shown := make([]model.Flaw, len(cases)), make([]bool, len(cases)), 0
	for i, score := range subjectScores(cases) {
		c := &cases[i]
		flaws[i] = c.telltaleFlaw(library)
		if telltales[i] = flaws[i] != model.FlawNone; !telltales[i] && (score < leastSubjectScore || c.Coherence < leastCoherence) {
			flaws[i] = c.likeliestFlaw(library)
		}
		if flaws[i] == model.FlawNone {
			shown++
		}
	}
	// If too few pass, those that only scored badly come back first.
	slices.SortStableFunc(ranked, func(a, b int) int { return cmp.Compare(model.Indicator(telltales[a]), model.Indicator(telltales[b])) })
	for _, i := range ranked {
		if shown < min(fewestShown, (len(cases)+1)/2) && flaws[i] != model.FlawNone {
			flaws[i] = model.FlawNone
			shown++
		}
	}
	return flaws
}

// telltaleFlaw finds the flaws that no score would, since such topics are coherent.
func (c *Case) telltaleFlaw(library model.Extent) model.Flaw {
	mostly := func(is func(string) bool) bool {
		return c.share(func(w Word) bool { return is(w.Folded) }) >= telltaleShare
	}
	switch {
	case mostly(vocabulary.IsAnyStopWord):
		return model.FlawForeign
	case (c.Language == "" || c.Language == "en") && mostly(isDialect):
		return model.FlawDialect
	case mostly(isScrap):
		return model.FlawDebris
	case mostly(isApparatus):
		return model.FlawFrontMatter
	case mostly(vocabulary.IsForename) && c.mean(func(w Word) float64 { return w.Usage.Rate(w.Usage.Determined) }) < namesDetermined:
		return model.FlawForenames
	case library.Creators >= model.ManyCreators && (c.Creators < 2 || c.TopWorkShare > oneWorkShare):
		return model.FlawOneWork
	}
	return model.FlawNone
}

// likeliestFlaw gives the reason for a topic that scores as no subject.
func (c *Case) likeliestFlaw(library model.Extent) model.Flaw {
	const fewBooks = 10 // Among these, breadth means nothing.
	switch {
	case len(c.Words) > 1 && isPerson(c.Words[0]) && isPerson(c.Words[1]):
		return model.FlawForenames
	case c.mean(func(w Word) float64 { return float64(w.Usage.Books) / float64(library.Books+fewBooks) }) > everydayBreadth:
		return model.FlawFunctionWords
	}
	return model.FlawIncoherent
}

// mean averages a measure over the leading words.
func (c *Case) mean(measure func(Word) float64) float64 {
	var sum float64
	for _, w := range c.Words {
		sum += measure(w)
	}
	return sum / float64(max(1, len(c.Words)))
}

// share returns the share of the leading words that pass a test.
func (c *Case) share(is func(Word) bool) float64 {
	return c.mean(func(w Word) float64 { return model.Indicator(is(w)) })
}
