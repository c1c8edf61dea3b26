package cluster_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/cluster"
)

const words = 12

var distributions = rapid.Custom(func(t *rapid.T) model.Vector {
	var counts model.Accumulator
	for _, word := range rapid.SliceOfN(rapid.Int32Range(0, words-1), 1, 30).Draw(t, "tokens") {
		counts.Add(word, 1)
	}
	v := counts.Take()
	return v.Scale(1 / v.Sum())
})

func TestSparseDivergenceEqualsThePlainOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, q := distributions.Draw(t, "p"), distributions.Draw(t, "q")
		var want float64
		for _, side := range []model.Vector{p, q} {
			for _, e := range side {
				mean := float64(p.At(e.Index)+q.At(e.Index)) / 2
				want += float64(e.Value) * math.Log2(float64(e.Value)/mean) / 2
			}
		}
		if got := cluster.Divergence(p, q); math.Abs(got-want) > 1e-5 {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

// averageLinkage is the textbook algorithm on the full matrix.
func averageLinkage(similarity [][]float64, threshold float64) [][]int32 {
	var clusters [][]int32
	for i := range similarity {
		clusters = append(clusters, []int32{int32(i)})
	}
	for {
		a, b, best := -1, -1, threshold
		for j := range clusters {
			for i := range j {
				var sum float64
				for _, x := range clusters[i] {
					for _, y := range clusters[j] {
						sum += similarity[x][y] + similarity[y][x]
					}
				}
				if mean := sum / float64(len(clusters[i])*len(clusters[j])); mean >= best {
					a, b, best = i, j, mean
				}
			}
		}
		if a < 0 {
			return clusters
		}
		clusters[a] = slices.Sorted(slices.Values(slices.Concat(clusters[a], clusters[b])))
		clusters = slices.Delete(clusters, b, b+1)
	}
}

func TestAgglomerationOnTheGraphEqualsThatOnTheMatrix(t *testing.T) {
	const items = 25
	for seed := range uint64(50) {
		random := rand.New(rand.NewPCG(seed, 0))
		matrix := make([][]float64, items)
		var links []cluster.Link
		for i := range matrix {
			matrix[i] = make([]float64, items)
			for j := range i {
				if random.IntN(4) == 0 {
					links = append(links, cluster.Link{From: int32(i), To: int32(j), Similarity: random.Float32()})
					matrix[i][j] = float64(links[len(links)-1].Similarity)
				}
			}
		}
		if got, want := cluster.Agglomerate(items, links, 0.15), averageLinkage(matrix, 0.15); !slices.EqualFunc(got, want, slices.Equal) {
			t.Fatalf("seed %d: got %v, want %v", seed, got, want)
		}
	}
}

func TestTheIndexFindsEveryTopicThatSharesAWord(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		topics := rapid.SliceOfN(distributions, 1, 10).Draw(t, "topics")
		var want, got []int32
		for i, other := range topics[1:] {
			if topics[0].Dot(other) > 0 {
				want = append(want, int32(i+1))
			}
		}
		for _, link := range cluster.NewSpace(topics).Neighbours(0, len(topics), new(model.Accumulator)) {
			got = append(got, link.To)
		}
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}
