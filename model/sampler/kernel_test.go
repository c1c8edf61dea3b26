package sampler

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// forEachKernel runs a test with each kernel as the process's choice.
func forEachKernel(t *testing.T, test func(t *testing.T)) {
	t.Helper()
	t.Cleanup(func() { preferred.Store(0) })
	for _, name := range Kernels() {
		if err := Use(name); err != nil {
			t.Fatal(err)
		}
		t.Run(name, test)
	}
}

// fencedRows returns rows of weights of very different sizes, and where each
// starts. NaNs lie between the rows, which start at any alignment.
func fencedRows(r *rand.Rand, topics int) (cells []float32, starts [lanes]uint32) {
	fence := func() { cells = append(cells, slices.Repeat([]float32{float32(math.NaN())}, 1+r.IntN(lanes))...) }
	for i := range starts {
		fence()
		starts[i] = uint32(len(cells))
		row := make([]float32, vectorsFor(topics)*lanes)
		for k := range topics {
			row[k] = float32(math.Exp(4 * r.NormFloat64()))
		}
		cells = append(cells, row...)
	}
	fence()
	return cells, starts
}

func randomBatch(r *rand.Rand, topics, width int) batch {
	b := batch{tokens: new([lanes]token), width: width}
	words, wordStarts := fencedRows(r, topics)
	pages, pageStarts := fencedRows(r, topics)
	priors := make([]Prior, topics)
	for k := range priors {
		priors[k].Total = 100 * (1 - r.Float32())
		b.counts[k] = r.Int32N(5000)
	}
	b.reset(words, pages, priors)
	for i := range lanes {
		b.tokens[i] = token{word: wordStarts[i], page: pageStarts[r.IntN(lanes)]}
		b.random[i] = []uint32{0, math.MaxUint32, r.Uint32(), r.Uint32(), r.Uint32()}[r.IntN(5)]
	}
	return b
}

// tipping returns the least random number at which the portable kernel draws
// another topic for token i than it does now. Any other rounding shows there.
func tipping(b batch, i int) uint32 {
	b.tokens, b.width = &[lanes]token{b.tokens[i]}, 1
	topicAt := func(random uint32) uint8 {
		b.random[0] = random
		drawPortable(&b)
		return b.drawn[0]
	}
	low, high := b.random[i], uint32(math.MaxUint32)
	for topic := topicAt(low); high-low > 1; {
		if middle := low + (high-low)/2; topicAt(middle) == topic {
			low = middle
		} else {
			high = middle
		}
	}
	return high
}

func sameBits(a, b float32) bool { return math.Float32bits(a) == math.Float32bits(b) }

func TestKernelsAgreeToTheBit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		topics, width := 1+r.IntN(MaxTopics), rapid.SampledFrom([]int{lanes, 1, 5, 11}).Draw(t, "width")
		given := randomBatch(r, topics, width)
		for i := 0; i < width; i += 2 {
			given.random[i] = tipping(given, i) - r.Uint32N(2)
		}
		want := given
		drawPortable(&want)

		for _, k := range kernels {
			got := given
			got.words, got.pages = slices.Clone(given.words), slices.Clone(given.pages)
			k.draw(&got)
			if !slices.Equal(got.drawn[:width], want.drawn[:width]) {
				t.Fatalf("%s drew %v of %d topics, want %v", k.name, got.drawn[:width], topics, want.drawn[:width])
			}
			if !slices.EqualFunc(got.words, given.words, sameBits) || !slices.EqualFunc(got.pages, given.pages, sameBits) ||
				got.counts != given.counts || got.totals != given.totals || got.random != given.random {
				t.Fatalf("%s changed its input", k.name)
			}
		}
	})
}

func TestDrawsFollowTheWeights(t *testing.T) {
	const draws = 1 << 13
	for _, topics := range []int{1, 2, 15, 16, 17, 50, MaxTopics} {
		b := randomBatch(rand.New(rand.NewPCG(1, 2)), topics, 1)
		got := make([]float64, topics)
		for i := range uint32(draws) {
			b.random[0] = i * (1 << 32 / draws)
			chosen().draw(&b)
			got[b.drawn[0]]++
		}

		weights, sum := make([]float64, topics), 0.0
		word, page := b.words[b.tokens[0].word:], b.pages[b.tokens[0].page:]
		for k := range weights {
			weights[k] = float64(word[k]) * float64(page[k]) / (float64(b.counts[k]) + float64(b.totals[k]))
			sum += weights[k]
		}
		for k, weight := range weights {
			if want := draws * weight / sum; math.Abs(got[k]-want) > 1.01 {
				t.Errorf("topic %d of %d drawn %v times, want %.2f", k, topics, got[k], want)
			}
		}
	}
}

func TestUse(t *testing.T) {
	forEachKernel(t, func(t *testing.T) {
		if !strings.HasSuffix(t.Name(), "/"+chosen().name) {
			t.Errorf("chose %s", chosen().name)
		}
	})
	if err := Use("abacus"); err == nil || !strings.Contains(err.Error(), "portable") {
		t.Errorf("Use(abacus) = %v, want an error that lists the kernels", err)
	}
	if err := Use(""); err != nil || chosen().name != Kernels()[0] {
		t.Errorf(`Use("") = %v and chose %s, want the default`, err, chosen().name)
	}
}
