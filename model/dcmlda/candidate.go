package dcmlda

import (
	"slices"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/dcm"
)

const (
	topicWords    = 1500
	proposalWords = 300
	fitStart      = 1000
	fitSteps      = 8
	// A book backs a topic if it gives it this share of its words, or this many.
	backingShare  = 0.008
	backingTokens = 400
)

// Candidate is a topic for the next round: one that the library has, or one that
// a book proposes.
type Candidate struct {
	Mean model.Vector
	// Backers are the creators who proposed it or give it a real part of a book, in ascending order.
	Backers []int32
	// Tokens is its size in the whole library.
	Tokens float64
	// Books holds its share of each book, if it is established.
	Books model.Vector
}

// Use is one book's counts for a topic.
type Use struct {
	Creator int32
	Counts  model.Vector
	// Share is of the book's words outside General Language.
	Share float32
}

// Backs reports whether the book gives the topic a real part.
func (u Use) Backs() bool { return u.Share >= backingShare || u.Counts.Sum() >= backingTokens }

// Propose makes a candidate of a book's own topic.
func Propose(counts model.Vector, backers []int32) Candidate {
	tokens := counts.Sum()
	return Candidate{Mean: counts.Top(proposalWords).Scale(1 / tokens), Backers: distinct(backers), Tokens: tokens}
}

// Establish makes a candidate of a library topic, given its uses and its share of each book.
func Establish(uses []Use, books model.Vector) Candidate {
	fitted, backers := Fit(uses)
	c := Candidate{Mean: fitted.Mean, Backers: backers, Books: books}
	for _, use := range uses {
		c.Tokens += use.Counts.Sum()
	}
	return c
}

// Fit estimates a library topic from its uses, and lists its backers. The books of
// one creator count as one sample.
func Fit(uses []Use) (model.DCM, []int32) {
	byCreator := slices.Clone(uses)
	slices.SortStableFunc(byCreator, func(a, b Use) int { return int(a.Creator - b.Creator) })
	var samples []model.Vector
	var backers []int32
	var sums model.Accumulator
	for i, use := range byCreator {
		if use.Backs() {
			backers = append(backers, use.Creator)
		}
		sums.AddVector(use.Counts, 1)
		if i+1 == len(byCreator) || byCreator[i+1].Creator != use.Creator {
			samples = append(samples, sums.Take())
		}
	}
	alpha := dcm.Fit(samples, fitStart, fitSteps)
	total := alpha.Sum()
	return model.DCM{Mean: alpha.Top(topicWords).Scale(1 / total), Concentration: float32(total)}, distinct(backers)
}

func distinct(values []int32) []int32 {
	return slices.Compact(slices.Sorted(slices.Values(values)))
}
