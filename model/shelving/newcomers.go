package shelving

import (
	"cmp"
	"slices"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/similarity"
)

// Newcomers are the books that one [Shelver] has analysed, and so does not know.
// The zero value has none.
type Newcomers struct{ index *similarity.Index }

// Admit adds books, and gives each its neighbours and editions among all the
// newcomers so far.
func (n *Newcomers) Admit(analyses []model.Analysis) {
	if n.index == nil {
		n.index = similarity.NewIndex(nil)
	}
	profiles := make([]model.Profile, len(analyses))
	for i := range analyses {
		profiles[i] = analyses[i].Profile
	}
	n.index.Add(profiles)
	for i := range analyses {
		p := &analyses[i].Placement
		relate(p, &analyses[i].Profile, n.index, nil)
		slices.SortStableFunc(p.Neighbours, func(a, b model.Neighbour) int { return cmp.Compare(b.Similarity, a.Similarity) })
		p.Neighbours = p.Neighbours[:min(neighbours, len(p.Neighbours))]
	}
}
