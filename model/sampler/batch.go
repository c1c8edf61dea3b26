package sampler

const (
	// lanes is both the number of topics in a vector and the number of tokens
	// in a full batch.
	lanes      = 16
	maxVectors = (MaxTopics + lanes - 1) / lanes
)

type vector = [lanes]float32

func vectorsFor(topics int) int { return (topics + lanes - 1) / lanes }

// batch is all that a kernel reads and writes.
type batch struct {
	words, pages []float32 // the cells of the tables
	vectors      int       // in a row
	last         int32     // the highest topic

	counts [maxVectors * lanes]int32   // the tokens of each topic
	totals [maxVectors * lanes]float32 // Prior.Total, padded with ones

	tokens *[lanes]token
	width  int // how many to draw; a kernel may draw more
	random [lanes]uint32
	drawn  [lanes]uint8
}

func (b *batch) reset(words, pages []float32, priors []Prior) {
	b.words, b.pages = words, pages
	b.vectors, b.last = vectorsFor(len(priors)), int32(len(priors)-1)
	for k := range b.totals {
		b.totals[k] = 1
	}
	for k, prior := range priors {
		b.totals[k] = prior.Total
	}
}

// drawPortable defines the arithmetic that every kernel follows to the bit.
func drawPortable(b *batch) {
	var scales, sums [maxVectors]vector
	for k := range b.vectors * lanes {
		scales[k/lanes][k%lanes] = 1 / (float32(b.counts[k]) + b.totals[k])
	}
	for i, t := range b.tokens[:b.width] {
		weigh(sums[:b.vectors], b.words[t.word:], b.pages[t.page:], &scales)
		uniform := float32(b.random[i]>>8) * 0x1p-24
		// Rounding can, very seldom, carry the choice into a row's padding.
		b.drawn[i] = uint8(min(choose(sums[:b.vectors], uniform), int(b.last)))
	}
}

// weigh sets sums to the running sums of the topics' weights, lane by lane.
func weigh(sums []vector, word, page []float32, scales *[maxVectors]vector) {
	before := new(vector)
	for v := range sums {
		w, p, scale, sum := (*vector)(word[v*lanes:]), (*vector)(page[v*lanes:]), &scales[v], &sums[v]
		for l := range lanes {
			// The conversion forbids a fused multiply-add, which rounds differently.
			sum[l] = before[l] + float32(w[l]*scale[l]*p[l])
		}
		before = sum
	}
}

// choose inverts the distribution at uniform: it finds the lane first, and
// then the vector within that lane.
func choose(sums []vector, uniform float32) int {
	var before [lanes + 1]float32
	for l, sum := range &sums[len(sums)-1] {
		before[l+1] = before[l] + sum
	}
	target := float32(uniform * before[lanes])
	l := 0
	for l < lanes-1 && before[l+1] <= target {
		l++
	}
	target -= before[l]
	v := 0
	for v < len(sums)-1 && sums[v][l] <= target {
		v++
	}
	return v*lanes + l
}
