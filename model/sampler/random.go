package sampler

import "math/bits"

// random is Wang Yi's wyrand generator, which costs one multiplication a number.
type random uint64

// newRandom scrambles the seed, so that related seeds give unrelated streams.
func newRandom(seed uint64) random {
	_, scrambled := random(seed).step()
	return random(scrambled)
}

// step returns the generator's next state and its output there.
func (r random) step() (random, uint64) {
	r += 0xa0761d6478bd642f
	high, low := bits.Mul64(uint64(r), uint64(r)^0xe7037ed1a0b428db)
	return r, high ^ low
}

// below returns a number from 0 to n-1.
func (r *random) below(n int) int {
	var z uint64
	*r, z = r.step()
	return int(z >> 32 * uint64(n) >> 32)
}

// fill gives each token of a batch its random bits.
func (r *random) fill(batch *[lanes]uint32) {
	state := *r
	for i := 0; i < lanes-1; i += 2 {
		var z uint64
		state, z = state.step()
		batch[i], batch[i+1] = uint32(z), uint32(z>>32)
	}
	*r = state
}
