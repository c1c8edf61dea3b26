package model

import (
	"math"
	"slices"
)

// Vocabulary lists the words that a model knows. A word's position in it is its
// index in every [Vector] over words.
type Vocabulary struct {
	Words []string // Folded, in ascending order.
	Forms []string // As the library usually capitalises them.
	// Counts holds the uses of each word, and Books how many books use it.
	Counts, Books []int32
	// BookCount and TokenCount measure the collection that was counted.
	BookCount  int
	TokenCount int64
}

// Find returns the index of a folded word.
func (v *Vocabulary) Find(word string) (int32, bool) {
	i, ok := slices.BinarySearch(v.Words, word)
	return int32(i), ok
}

// Frequency is the share of the library's tokens that are this word.
func (v *Vocabulary) Frequency(word int32) float64 {
	return float64(v.Counts[word]) / float64(v.TokenCount)
}

// Rarity is a word's inverse document frequency, which is always above zero.
func (v *Vocabulary) Rarity(word int32) float64 {
	return math.Log(float64(v.BookCount+1) / float64(v.Books[word]))
}

// Telling returns the n words of a distribution that say most about it: those
// that add most to its divergence from the library's language.
func (v *Vocabulary) Telling(distribution Vector, n int) []Entry {
	return distribution.Map(func(e Entry) float64 {
		return float64(e.Value) * math.Log(float64(e.Value)/v.Frequency(e.Index))
	}).Ranked(n)
}

// DCM is a Dirichlet compound multinomial over words. Its parameter for a word
// is Concentration times the word's Mean.
type DCM struct {
	// Mean holds the likeliest words only, so it sums to one or a little less.
	Mean          Vector
	Concentration float32
	// Company, if known, is the distribution of the other topics, by position, in
	// the books that have this one.
	Company Vector
}

// Lexicon is the part of a model that ties words to topics. Search and the
// shelving of new books need it; browsing does not.
type Lexicon struct {
	Method     Method
	Vocabulary Vocabulary
	// Topics and DCMs run parallel to [Model.Topics].
	Topics []TopicID
	DCMs   []DCM
	// General is the General Language distribution, by word.
	General []float32
}
