package cluster

import (
	"cmp"
	"container/heap"
	"slices"
)

// Agglomerate merges the two most similar clusters of n items until no two reach
// the threshold. Two clusters' similarity is the mean over
// their pairs of items, and a pair without a link counts as zero. Each cluster
// lists its items in order, and the clusters are in order of their first items.
func Agglomerate(n int, links []Link, threshold float32) [][]int32 {
	g := newGraph(n, links, threshold)
	for len(g.queue) > 0 {
		best := heap.Pop(&g.queue).(Link)
		if g.members[best.From] == nil || g.members[best.To] == nil {
			continue
		}
		// Merging never raises a mean above the best that was queued for either
		// part, so an entry that is out of date is only queued again.
		if g.mean(best.From, best.To) != best.Similarity {
			g.offer(best.From, best.To)
			continue
		}
		g.merge(best.From, best.To)
	}
	clusters := slices.DeleteFunc(g.members, func(members []int32) bool { return members == nil })
	for _, members := range clusters {
		slices.Sort(members)
	}
	slices.SortFunc(clusters, func(a, b []int32) int { return cmp.Compare(a[0], b[0]) })
	return clusters
}

// graph holds the summed similarity between each two linked clusters.
type graph struct {
	members   [][]int32
	sums      []map[int32]float32
	queue     queue
	threshold float32
}

func newGraph(n int, links []Link, threshold float32) *graph {
	g := &graph{members: make([][]int32, n), sums: make([]map[int32]float32, n), threshold: threshold}
	for i := range n {
		g.members[i], g.sums[i] = []int32{int32(i)}, make(map[int32]float32)
	}
	for _, l := range links {
		if _, known := g.sums[l.From][l.To]; !known {
			g.sums[l.From][l.To], g.sums[l.To][l.From] = l.Similarity, l.Similarity
			g.offer(l.From, l.To)
		}
	}
	return g
}

func (g *graph) mean(a, b int32) float32 {
	return g.sums[a][b] / float32(len(g.members[a])*len(g.members[b]))
}

func (g *graph) offer(a, b int32) {
	if mean := g.mean(a, b); mean >= g.threshold {
		heap.Push(&g.queue, Link{min(a, b), max(a, b), mean})
	}
}

func (g *graph) merge(a, b int32) {
	if len(g.sums[a]) < len(g.sums[b]) {
		a, b = b, a
	}
	g.members[a], g.members[b] = append(g.members[a], g.members[b]...), nil
	delete(g.sums[a], b)
	delete(g.sums[b], a)
	for c, sum := range g.sums[b] {
		delete(g.sums[c], b)
		g.sums[a][c] += sum
		g.sums[c][a] = g.sums[a][c]
		g.offer(a, c)
	}
	g.sums[b] = nil
}

// queue is a heap of links, the most similar first. Its order is total, so the
// order in which links are pushed does not matter.
type queue []Link

func (q queue) Len() int      { return len(q) }
func (q queue) Swap(i, j int) { q[i], q[j] = q[j], q[i] }
func (q *queue) Push(x any)   { *q = append(*q, x.(Link)) }

func (q queue) Less(i, j int) bool {
	a, b := q[i], q[j]
	return cmp.Or(cmp.Compare(b.Similarity, a.Similarity), cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To)) < 0
}

func (q *queue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
