package sampler

// random is the SplitMix64 generator (Steele, Lea and Flood, 2014).
type random uint64

// newRandom scrambles the seed, so that related seeds give unrelated streams.
func newRandom(seed uint64) random {
	r := random(seed)
	return random(r.next())
}

func (r *random) next() uint64 {
	*r += 0x9e3779b97f4a7c15
	z := uint64(*r)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// below returns a number from 0 to n-1.
func (r *random) below(n int) int {
	return int(r.next() >> 32 * uint64(n) >> 32)
}

// fill sets each of bits, using both halves of a number where it can.
func (r *random) fill(bits []uint32) {
	for ; len(bits) >= 2; bits = bits[2:] {
		z := r.next()
		bits[0], bits[1] = uint32(z), uint32(z>>32)
	}
	if len(bits) > 0 {
		bits[0] = uint32(r.next())
	}
}
