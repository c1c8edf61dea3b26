package shelving

import (
	"cmp"
	"slices"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/editions"
	"github.com/polyshelf/polyshelf/model/similarity"
)

// Newcomers are the books that one [Shelver] has analysed, and so does not know.
// The zero value has none.
type Newcomers struct{ profiles []model.Profile }

// Admit adds books, and gives each its neighbours and editions among all the
// newcomers so far.
func (n *Newcomers) Admit(analyses []model.Analysis) {
	for i := range analyses {
		n.profiles = append(n.profiles, analyses[i].Profile)
	}
	index := similarity.NewIndex(n.profiles)
	for i := range analyses {
		profile, p := &analyses[i].Profile, &analyses[i].Placement
		for rank, near := range index.Nearest(profile, neighbours) {
			other := &n.profiles[near.Index]
			p.Neighbours = append(p.Neighbours, model.Neighbour{Book: other.Book, Similarity: near.Value})
			if rank >= nearestForShared {
				continue
			}
			if overlap, ok := editions.Compare(profile.Fingerprints, other.Fingerprints); ok {
				overlap.Book = other.Book
				p.Overlaps = append(p.Overlaps, overlap)
			}
		}
		slices.SortStableFunc(p.Neighbours, func(a, b model.Neighbour) int { return cmp.Compare(b.Similarity, a.Similarity) })
		p.Neighbours = p.Neighbours[:min(neighbours, len(p.Neighbours))]
	}
}
