package groups_test

import (
	"math/rand/v2"
	"testing"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/groups"
)

func TestGroupsAndRelativesKeepToPlantedFamilies(t *testing.T) {
	const families = 4
	random := rand.New(rand.NewPCG(1, 1))
	points := make([]model.Vector, 100)
	var sums model.Accumulator
	for i := range points {
		for range 30 {
			sums.Add(int32(i%families*50+random.IntN(50)), 1)
		}
		points[i] = sums.Take().Normalise()
	}
	grouped := make(map[int32]bool)
	for _, group := range groups.Gather(points, 1) {
		for _, member := range group {
			if grouped[member] = true; member%families != group[0]%families {
				t.Errorf("%d is grouped with %d", member, group[0])
			}
		}
	}
	if len(grouped) != len(points) {
		t.Errorf("%d of %d points are in a group", len(grouped), len(points))
	}
	for i, relatives := range groups.Related(points, 3) {
		if len(relatives) != 3 || int(relatives[0]) == i || int(relatives[2])%families != i%families {
			t.Errorf("the relatives of %d are %v", i, relatives)
		}
	}
}
