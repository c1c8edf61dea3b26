// Package modeltest writes synthetic books on planted subjects, so that tests know
// what a model should find.
package modeltest

import (
	"math/rand/v2"
	"strings"

	"github.com/polyshelf/polyshelf/model"
)

const (
	subjectWords = 40
	commonWords  = 150
	pageWords    = 160
)

// Author writes pages in an invented language. Half of a page's words are common to
// all pages, and the rest belong to its subject.
type Author struct{ *rand.Rand }

// NewAuthor returns an author whose pages follow from the seed.
func NewAuthor(seed uint64) Author { return Author{rand.New(rand.NewPCG(seed, 0))} }

// Word returns a subject's word of some rank. Subjects count from 0, and subject -1
// holds the common words.
func Word(subject, rank int) string { return syllables(subject+1) + syllables(rank) }

// SubjectOf returns the subject that a word belongs to.
func SubjectOf(word string) int {
	return strings.IndexByte(consonants, word[0]|0x20)*len(vowels) + strings.IndexByte(vowels, word[1]) - 1
}

const (
	consonants = "bdfgklmnprstvz"
	vowels     = "aeiou"
)

func syllables(n int) string {
	const count = len(consonants) * len(vowels)
	return string([]byte{consonants[n%count/len(vowels)], vowels[n%len(vowels)], consonants[n/count]})
}

// Chapter writes some pages on one subject.
func (a Author) Chapter(subject, pages int) []model.Page {
	chapter := make([]model.Page, pages)
	for p := range chapter {
		var page strings.Builder
		for range pageWords / 2 {
			page.WriteString("the " + Word(subject, a.skewed(subjectWords)) + ", " + Word(-1, a.skewed(commonWords)) + " ")
		}
		chapter[p].Text = page.String()
	}
	return chapter
}

func (a Author) skewed(n int) int { return int(float64(n) * a.Float64() * a.Float64()) }

// Misread returns the pages with a share of their words spoilt, as by a poor scan.
func (a Author) Misread(pages []model.Page, share float64) []model.Page {
	scanned := make([]model.Page, len(pages))
	for p, page := range pages {
		words := strings.Fields(page.Text)
		for i := range words {
			if a.Float64() < share {
				words[i] = "x" + words[i]
			}
		}
		scanned[p].Text = strings.Join(words, " ")
	}
	return scanned
}
