package cluster

import (
	"math"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/nearest"
)

const (
	// ComparedWords is how many of a topic's likeliest words a [Space] reads.
	ComparedWords = 100
	indexedWords  = 40
	indexDepth    = 200
)

// Space holds topics for comparison. Each is reduced to what is distinctive in
// it: its likeliest words, weighted by their rarity among the topics. It is safe
// for concurrent use.
type Space struct {
	points []model.Vector
	index  *nearest.Index
}

// Link joins two topics of a [Space] by their similarity: one less their divergence.
type Link struct {
	From, To   int32
	Similarity float32
}

// NewSpace indexes topics given as weights of words.
func NewSpace(topics []model.Vector) *Space {
	s := &Space{points: make([]model.Vector, len(topics))}
	for i, topic := range topics {
		s.points[i] = topic.Top(ComparedWords)
	}
	rarity := rarities(s.points)
	keys := make([]model.Vector, len(topics))
	for i, point := range s.points {
		for j, e := range point {
			point[j].Value = float32(float64(e.Value) * rarity[e.Index])
		}
		s.points[i] = point.Scale(1 / point.Sum())
		keys[i] = key(point)
	}
	s.index = nearest.NewIndex(keys, indexDepth)
	return s
}

// rarities returns the weight of each word that the points have, by how few of them do.
func rarities(points []model.Vector) []float64 {
	var weights []float64
	for _, point := range points {
		for _, e := range point {
			weights = append(weights, make([]float64, max(0, int(e.Index)+1-len(weights)))...)
			weights[e.Index]++
		}
	}
	for word, users := range weights {
		weights[word] = math.Log(1 + float64(len(points))/max(1, users))
	}
	return weights
}

// key is the vector by which the index knows a point. The inner product of roots
// ranks neighbours much as the divergence does, and needs no logarithms.
func key(point model.Vector) model.Vector {
	return point.Top(indexedWords).Map(func(e model.Entry) float64 { return math.Sqrt(float64(e.Value)) })
}

// Similarity returns one less the divergence of two topics.
func (s *Space) Similarity(a, b int32) float32 {
	return float32(1 - Divergence(s.points[a], s.points[b]))
}

// Neighbours links a topic to about the n others that are nearest. It works in
// the caller's sums.
func (s *Space) Neighbours(topic int32, n int, sums *model.Accumulator) []Link {
	links := make([]Link, 0, n)
	for _, found := range s.index.Search(key(s.points[topic]), n+1, sums) {
		if found.Index != topic {
			links = append(links, Link{topic, found.Index, s.Similarity(topic, found.Index)})
		}
	}
	return links
}
