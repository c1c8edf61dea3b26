package importing

import (
	"math"
	"math/bits"
	"unicode/utf8"

	"github.com/polyshelf/polyshelf/model"
)

const (
	sketchBits = 7
	sketchSize = 1 << sketchBits
	// mixer is 2⁶⁴ divided by the golden ratio. Multiplying by it scatters bits upwards.
	mixer = 0x9e3779b97f4a7c15
)

// sketchOf samples a text's runs of three words by one-permutation hashing (Li,
// Owen and Zhang, 2012): each run falls in a bin, and the sketch holds a byte of
// the least hash in each, or 0. Words are cut crudely, as speed matters more here.
// A text whose words are in no order has no sketch.
func sketchOf(t *model.Text) []byte {
	if t.CountsOnly {
		return nil
	}
	var least [sketchSize]uint64
	for i := range least {
		least[i] = math.MaxUint64
	}
	sketch := make([]byte, sketchSize)
	var first, second, word uint64
	for _, page := range t.Pages {
		for _, c := range []byte(page.Body() + " ") {
			if lower := c | 0x20; c >= utf8.RuneSelf || 'a' <= lower && lower <= 'z' || '0' <= c && c <= '9' {
				word = (word + uint64(lower)) * mixer
				continue
			}
			if word == 0 {
				continue
			}
			run := (bits.RotateLeft64(first, 43) ^ bits.RotateLeft64(second, 21) ^ word) * mixer
			if bin := run >> (64 - sketchBits); run < least[bin] {
				least[bin], sketch[bin] = run, byte(run%255)+1
			}
			first, second, word = second, word, 0
		}
	}
	return sketch
}

// resemblance estimates the share of two texts' runs of words that both have.
func resemblance(a, b []byte) float64 {
	used, equal := 0, 0
	for i := range min(len(a), len(b)) {
		if a[i] != 0 || b[i] != 0 {
			used++
			if a[i] == b[i] {
				equal++
			}
		}
	}
	return float64(equal) / float64(max(used, 1))
}
