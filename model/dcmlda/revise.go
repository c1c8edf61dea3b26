package dcmlda

import "github.com/polyshelf/polyshelf/model"

const (
	// A topic needs two backers, or three in a library of this many creators.
	crowdedCreators = 150
	// A library of few creators also keeps the largest topics of a single one: this many,
	// or this many a book. With all of them, its books would share hardly any.
	soleTopics, soleTopicsPerBook = 100, 2
)

// Revise makes the next round's topics from the clusters of candidates that enough
// of the library's creators back.
func Revise(candidates []Candidate, clusters [][]int32, library model.Extent) []model.DCM {
	var topics []model.DCM
	var books []model.Vector
	var sums model.Accumulator
	for _, members := range backed(candidates, clusters, library) {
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

// backed returns the clusters that are to be topics.
func backed(candidates []Candidate, clusters [][]int32, library model.Extent) (kept [][]int32) {
	fewestBackers := 2
	if library.Creators >= crowdedCreators {
		fewestBackers = 3
	}
	var sole model.Vector // The sizes of the clusters that one creator backs.
	for i, members := range clusters {
		var backers []int32
		var tokens float64
		for _, m := range members {
			backers, tokens = append(backers, candidates[m].Backers...), tokens+candidates[m].Tokens
		}
		switch n := len(distinct(backers)); {
		case n >= fewestBackers:
			kept = append(kept, members)
		case n == 1 && library.Creators < model.ManyCreators:
			sole = append(sole, model.Entry{Index: int32(i), Value: float32(tokens)})
		}
	}
	for _, e := range sole.Top(max(soleTopics, soleTopicsPerBook*library.Books)) {
		kept = append(kept, clusters[e.Index])
	}
	return kept
}
