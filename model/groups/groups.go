// Package groups gathers a model's topics into a few dozen overlapping groups, and
// finds each topic's relatives. Topics are alike if they use the same words or are
// found in the same books.
package groups

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/nearest"
)

const (
	// There are this many groups for the root of the number of topics, up to a limit.
	groupsPerRoot = 1.1
	mostGroups    = 40
	// Fewer topics than this are their own overview.
	fewestTopics = 30
	restarts     = 3
	rounds       = 10
	// A topic also joins a second group that it fits nearly as well as its first.
	secondGroup = 0.85

	pointWords    = 100
	pointBooks    = 60
	centreSize    = 2000
	indexDepth    = 200
	leastRelation = 0.08
)

// Point places a topic among the others by its words' weights and its share of each
// book. The books' dimensions follow those of the vocabulary.
func Point(words, books model.Vector, v *model.Vocabulary) model.Vector {
	point := model.Vector(v.Telling(words, pointWords))
	slices.SortFunc(point, model.ByIndex)
	point = point.Map(root).Normalise()
	for _, e := range books.Top(pointBooks).Map(root).Normalise() {
		point = append(point, model.Entry{Index: e.Index + int32(len(v.Words)), Value: e.Value})
	}
	return point.Normalise()
}

func root(e model.Entry) float64 { return math.Sqrt(max(float64(e.Value), 1e-12)) }

// Related returns the positions of up to n relatives of each point, nearest first.
func Related(points []model.Vector, n int) [][]int32 {
	index := nearest.NewIndex(points, indexDepth)
	related := make([][]int32, len(points))
	var sums model.Accumulator
	for i, point := range points {
		for _, e := range index.Search(point, n+1, &sums) {
			if int(e.Index) != i && e.Value >= leastRelation && len(related[i]) < n {
				related[i] = append(related[i], e.Index)
			}
		}
	}
	return related
}

// Gather groups the points by spherical k-means. Each group lists positions, the
// most central first, and the largest groups come first.
func Gather(points []model.Vector, seed uint64) [][]int32 {
	if len(points) < fewestTopics {
		return nil
	}
	random := rand.New(rand.NewPCG(seed, 0))
	count := min(mostGroups, int(math.Ceil(groupsPerRoot*math.Sqrt(float64(len(points))))))
	var best [][]model.Entry
	bestFit := -1.0
	for range restarts {
		if choices, fit := kMeans(points, count, random); fit > bestFit {
			best, bestFit = choices, fit
		}
	}
	members := make([]model.Vector, count)
	for i, choices := range best {
		for _, c := range choices {
			if c.Value >= secondGroup*choices[0].Value {
				members[c.Index] = append(members[c.Index], model.Entry{Index: int32(i), Value: c.Value})
			}
		}
	}
	var groups [][]int32
	for _, group := range members {
		var ranked []int32
		for _, e := range group.Ranked(len(group)) {
			ranked = append(ranked, e.Index)
		}
		if ranked != nil {
			groups = append(groups, ranked)
		}
	}
	slices.SortStableFunc(groups, func(a, b []int32) int { return cmp.Compare(len(b), len(a)) })
	return groups
}

// kMeans returns each point's two nearest centres, and their summed similarity to the first.
func kMeans(points []model.Vector, count int, random *rand.Rand) (choices [][]model.Entry, fit float64) {
	centres := spread(points, count, random)
	choices = make([][]model.Entry, len(points))
	var sums model.Accumulator
	for range rounds {
		index := nearest.NewIndex(centres, count)
		members := make([][]int, count)
		fit = 0
		for i, point := range points {
			if choices[i] = index.Search(point, 2, &sums); len(choices[i]) > 0 {
				members[choices[i][0].Index] = append(members[choices[i][0].Index], i)
				fit += float64(choices[i][0].Value)
			}
		}
		for c := range centres {
			for _, i := range members[c] {
				sums.AddVector(points[i], 1)
			}
			centres[c] = sums.TakeTop(centreSize).Normalise()
		}
	}
	return choices, fit
}

// spread picks first centres that lie far apart: each is the one, of a few drawn at
// random, that least resembles those before it.
func spread(points []model.Vector, count int, random *rand.Rand) []model.Vector {
	const draws = 8
	var centres []model.Vector
	for range count {
		var farthest model.Vector
		least := math.Inf(1)
		for range draws {
			point, closest := points[random.IntN(len(points))], 0.0
			for _, centre := range centres {
				closest = max(closest, point.Dot(centre))
			}
			if closest < least {
				farthest, least = point, closest
			}
		}
		centres = append(centres, farthest)
	}
	return centres
}
