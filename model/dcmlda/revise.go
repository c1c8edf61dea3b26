package dcmlda

import (
	"slices"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/cluster"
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

	// Proposals gather at this similarity. It is discounted between those of one
	// creator, whose books share names and mannerisms, and for an established topic,
	// which has lost the noise that keeps proposals apart.
	linkThreshold           = 0.12
	sameCreatorDiscount     = 0.5
	establishedDiscount     = 0.22
	broadFactor, fineFactor = 0.7, 1.3
	// A topic needs one backer, and more in a library of many creators.
	creatorsPerBacker, mostBackers = 75, 3
	neighbours                     = 24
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

// Linker finds the candidates that resemble each other. It is safe for concurrent use.
type Linker struct {
	candidates []Candidate
	space      *cluster.Space
}

// Outline returns as much of a candidate as a [Linker] reads.
func (c Candidate) Outline() Candidate {
	c.Mean = c.Mean.Top(cluster.ComparedWords)
	return c
}

// NewLinker indexes candidates or their outlines, and takes their means away.
func NewLinker(candidates []Candidate) *Linker {
	means := make([]model.Vector, len(candidates))
	for i, c := range candidates {
		means[i], candidates[i].Mean = c.Mean, nil
	}
	return &Linker{candidates, cluster.NewSpace(means)}
}

// Len returns the number of candidates.
func (l *Linker) Len() int { return len(l.candidates) }

// Links returns the links from one of several equal parts of the candidates.
func (l *Linker) Links(part, parts int) []cluster.Link {
	var links []cluster.Link
	var sums model.Accumulator
	for from := part; from < len(l.candidates); from += parts {
		for _, link := range l.space.Neighbours(int32(from), neighbours, &sums) {
			switch a, b := &l.candidates[link.From], &l.candidates[link.To]; {
			case a.Books != nil || b.Books != nil:
				link.Similarity *= establishedDiscount
			case len(a.Backers) == 1 && slices.Equal(a.Backers, b.Backers):
				link.Similarity *= sameCreatorDiscount
			}
			links = append(links, link)
		}
	}
	return links
}

// Gather clusters so many candidates by their links.
func Gather(candidates int, links []cluster.Link, detail model.Detail) [][]int32 {
	threshold := float32(linkThreshold)
	switch detail {
	case model.DetailBroad:
		threshold *= broadFactor
	case model.DetailFine:
		threshold *= fineFactor
	}
	return cluster.Agglomerate(candidates, links, threshold)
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
