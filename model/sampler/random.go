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

func (r *random) fill(bits *[lanes]uint32) {
	for i := 0; i < lanes; i += 2 {
		z := r.next()
		bits[i], bits[i+1] = uint32(z), uint32(z>>32)
	}
}
