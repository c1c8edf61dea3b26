package passages_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/polyshelf/polyshelf/model/passages"
)

func TestFind(t *testing.T) {
	for name, c := range map[string]struct {
		tokens []int32
		want   [][3]int32
	}{
		"a chapter":            {[]int32{0, 2, 40, 60, 30, 1, 0, 0}, [][3]int32{{3, 5, 4}}},
		"a one-page lull":      {[]int32{50, 0, 40, 0, 0, 0, 0, 0}, [][3]int32{{1, 3, 1}}},
		"two passages":         {[]int32{50, 0, 0, 0, 0, 30, 40, 0}, [][3]int32{{1, 1, 1}, {6, 7, 7}}},
		"a thin topic":         {[]int32{2, 3, 5, 2, 1, 0, 2, 2}, [][3]int32{{3, 3, 3}}},
		"a topic that is none": {make([]int32, 8), nil},
	} {
		var got [][3]int32
		for _, p := range passages.Find(c.tokens, slices.Repeat([]int32{100}, 8)) {
			got = append(got, [3]int32{p.First, p.Last, p.Peak})
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: first, last and peak pages are %v, want %v", name, got, c.want)
		}
	}
}

func TestPassagesAreInOrderAndApart(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sizes := rapid.SliceOfN(rapid.Int32Range(0, 100), 1, 40).Draw(t, "sizes")
		tokens := make([]int32, len(sizes))
		for p, size := range sizes {
			tokens[p] = rapid.Int32Range(0, size).Draw(t, "tokens")
		}
		last := int32(0)
		for _, p := range passages.Find(tokens, sizes) {
			if p.First <= last || p.Peak < p.First || p.Last < p.Peak || int(p.Last) > len(sizes) || !(p.Strength > 0 && p.Strength <= 1) {
				t.Fatalf("%+v after page %d", p, last)
			}
			last = p.Last
		}
	})
}
