// Package similarity compares whole books, by their words, topics and titles.
package similarity

import (
	"math"
	"slices"
	"strings"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/nearest"
	"github.com/polyshelf/polyshelf/model/text"
)

const (
	profileWords = 1500
	rarityPower  = 0.7
	topicWeight  = 0.14
	titleWeight  = 0.18
	wordWeight   = 0.68

	// Candidates come from an index of each book's strongest words and topics.
	indexedWords = 150
	indexDepth   = 150
	candidates   = 120
)

// Describe returns the vectors of a book's profile, from its title and its counts of
// words and of topics.
func Describe(title string, words, topics model.Vector, v *model.Vocabulary) model.Profile {
	var titled model.Accumulator
	for w := range text.Words(title) {
		folded := text.Fold(title[w.Start:w.End])
		word, known := v.Find(folded)
		if singular, ok := v.Find(strings.TrimSuffix(folded, "s")); ok {
			word = singular
		}
		if known {
			titled.Add(word, float32(1+v.Rarity(word)))
		}
	}
	return model.Profile{
		Title: titled.Take().Normalise(),
		Words: words.Map(func(e model.Entry) float64 {
			return math.Sqrt(float64(e.Value)) * math.Pow(v.Rarity(e.Index), rarityPower)
		}).Top(profileWords).Normalise(),
		Topics: topics.Map(func(e model.Entry) float64 { return math.Sqrt(float64(e.Value)) }).Normalise(),
	}
}

// Index finds the books nearest to a book. It is safe for concurrent use, except during
// [Index.Add].
type Index struct {
	profiles      []model.Profile
	words, topics *nearest.Index
}

// NewIndex indexes the profiles. Their order breaks ties.
func NewIndex(profiles []model.Profile) *Index {
	words, topics := indexed(profiles)
	return &Index{slices.Clip(profiles), nearest.NewIndex(words, indexDepth), nearest.NewIndex(topics, indexDepth)}
}

// Add indexes further profiles, as if they had followed the others from the start.
func (x *Index) Add(profiles []model.Profile) {
	words, topics := indexed(profiles)
	x.profiles = append(x.profiles, profiles...)
	x.words.Add(words)
	x.topics.Add(topics)
}

// indexed returns the vectors by which the profiles are found.
func indexed(profiles []model.Profile) (words, topics []model.Vector) {
	for _, p := range profiles {
		words, topics = append(words, p.Words.Top(indexedWords)), append(topics, p.Topics)
	}
	return words, topics
}

// Profile returns the profile at a position.
func (x *Index) Profile(position int32) *model.Profile { return &x.profiles[position] }

// Nearest returns the similarities, from 0 to 1, of up to n other books, by position
// among the profiles, best first.
func (x *Index) Nearest(book *model.Profile, n int) []model.Entry {
	var sums model.Accumulator
	found := append(x.words.Search(book.Words.Top(indexedWords), candidates, &sums), x.topics.Search(book.Topics, candidates, &sums)...)
	for _, e := range found {
		if x.profiles[e.Index].Book != book.Book {
			sums.Add(e.Index, 1)
		}
	}
	others := sums.Take()
	sums.AddVector(book.Words, 1)
	defer sums.Clear()
	return others.Map(func(e model.Entry) float64 {
		other := &x.profiles[e.Index]
		return wordWeight*sums.Dot(other.Words) + topicWeight*book.Topics.Dot(other.Topics) + titleWeight*book.Title.Dot(other.Title)
	}).Ranked(n)
}
