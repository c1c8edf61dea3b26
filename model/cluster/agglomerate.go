package cluster

import (
	"cmp"
	"slices"

	"github.com/polyshelf/polyshelf/model"
)

// Agglomerate merges the two most similar clusters of n items until no two reach
// the threshold. Two clusters' similarity is the mean over their pairs of items, and
// a pair without a link counts as zero. Each cluster lists its items in order, and
// the clusters are in order of their first items.
func Agglomerate(n int, links []Link, threshold float32) [][]int32 {
	g := newGraph(n, links)
	for item := range int32(n) {
		g.grow(item, threshold)
	}
	clusters := slices.DeleteFunc(g.members, func(members []int32) bool { return members == nil })
	for _, members := range clusters {
		slices.Sort(members)
	}
	slices.SortFunc(clusters, func(a, b []int32) int { return cmp.Compare(a[0], b[0]) })
	return clusters
}

// graph holds the clusters, each known by one of its items.
type graph struct {
	members [][]int32
	// of gives each item's cluster.
	of []int32
	// edges holds each cluster's summed similarity to items of others.
	edges [][]model.Entry
	sums  model.Accumulator
}

func newGraph(n int, links []Link) *graph {
	g := &graph{members: make([][]int32, n), of: make([]int32, n), edges: make([][]model.Entry, n)}
	for _, l := range links {
		g.edges[l.From] = append(g.edges[l.From], model.Entry{Index: l.To, Value: l.Similarity})
		g.edges[l.To] = append(g.edges[l.To], model.Entry{Index: l.From, Value: l.Similarity})
	}
	for item, edges := range g.edges {
		slices.SortStableFunc(edges, model.ByIndex)
		g.edges[item] = slices.CompactFunc(edges, func(a, b model.Entry) bool { return a.Index == b.Index })
		g.members[item], g.of[item] = []int32{int32(item)}, int32(item)
	}
	return g
}

// grow merges clusters until an item's has none near enough. It follows a chain of
// nearest neighbours to two that are each other's. No other merge could come between
// those, so the result is that of always merging the most similar pair of all.
func (g *graph) grow(item int32, threshold float32) {
	var chain []int32
	for {
		if len(chain) == 0 {
			chain = append(chain, g.of[item])
		}
		last := len(chain) - 1
		switch next := g.nearest(chain[last]); {
		case last == 0 && next.Value < threshold:
			return
		// But for rounding, this holds just when next is the cluster before last.
		case next.Value < threshold || slices.Contains(chain, next.Index):
			g.merge(chain[last-1], chain[last])
			chain = chain[:last-1]
		default:
			chain = append(chain, next.Index)
		}
	}
}

// nearest returns the cluster that is most similar to another, and their similarity.
func (g *graph) nearest(cluster int32) (best model.Entry) {
	for _, e := range g.edges[cluster] {
		if other := g.of[e.Index]; other != cluster {
			g.sums.Add(other, e.Value)
		}
	}
	g.edges[cluster] = g.sums.Take()
	for _, e := range g.edges[cluster] {
		if e.Value /= float32(len(g.members[cluster]) * len(g.members[e.Index])); e.Value > best.Value {
			best = e
		}
	}
	return best
}

func (g *graph) merge(a, b int32) {
	if len(g.members[a]) < len(g.members[b]) {
		a, b = b, a
	}
	for _, item := range g.members[b] {
		g.of[item] = a
	}
	g.members[a], g.members[b] = append(g.members[a], g.members[b]...), nil
	g.edges[a], g.edges[b] = append(g.edges[a], g.edges[b]...), nil
}
