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

	// A topic needs one backer, and more in a library of many creators.
	creatorsPerBacker, mostBackers = 75, 3
)

// Candidate is a topic for the next round: one that the library has, or one that
// a book proposes.
type Candidate struct {
	Mean model.Vector
	// Backers are the creators who give it a real part of a book, in ascending order.
	Backers []int32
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
	return Candidate{Mean: counts.Top(proposalWords).Scale(1 / counts.Sum()), Backers: distinct(backers)}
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

// Revise makes the next round's topics from the clusters of candidates that enough
// of the library's creators back.
func Revise(candidates []Candidate, clusters [][]int32, creators int) []model.DCM {
	fewestBackers := min(1+creators/creatorsPerBacker, mostBackers)
	var topics []model.DCM
	var books []model.Vector
	var sums model.Accumulator
	for _, members := range clusters {
		var backers []int32
		for _, m := range members {
			backers = append(backers, candidates[m].Backers...)
		}
		if len(distinct(backers)) < fewestBackers {
			continue
		}
		for _, m := range members {
			sums.AddVector(candidates[m].Mean, float32(max(1, len(candidates[m].Backers))))
		}
		mean := sums.TakeTop(topicWords)
		topics = append(topics, model.DCM{Mean: mean.Scale(1 / mean.Sum())})
		for _, m := range members {
			sums.AddVector(candidates[m].Books, 1)
		}
		books = append(books, sums.Take())
	}
	FindCompany(topics, books)
	return topics
}

func distinct(values []int32) []int32 {
	return slices.Compact(slices.Sorted(slices.Values(values)))
}
