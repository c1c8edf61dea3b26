package sampler

import (
	"fmt"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/polyshelf/polyshelf/model"
)

// topicWords is how many words a planted topic has to itself.
const topicWords = 40

// plantedBook has pages that each mix two known topics.
type plantedBook struct {
	pages [][]int32
	words int
}

func plant(topics, pages, pageLength int) plantedBook {
	r := rand.New(rand.NewPCG(1, 1))
	book := plantedBook{pages: make([][]int32, pages), words: topics * topicWords}
	for d := range book.pages {
		mix := [...]int{d % topics, d % topics, r.IntN(topics)}
		for range pageLength {
			rank := r.IntN(1 + r.IntN(topicWords)) // low ranks are the commoner
			book.pages[d] = append(book.pages[d], int32(mix[r.IntN(len(mix))]*topicWords+rank))
		}
	}
	return book
}

func (b plantedBook) priors(topics int) []Prior {
	return slices.Repeat([]Prior{{Alpha: 0.1, Base: 0.01, Total: 0.01 * float32(b.words)}}, topics)
}

func (b plantedBook) sampler(topics int, seed uint64) *Sampler {
	s := new(Sampler)
	s.Reset(b.pages, b.words, b.priors(topics), seed)
	return s
}

// confusion gives the share of the tokens by planted topic and by given topic.
func (b plantedBook) confusion(topics [][]uint8) [][MaxTopics]float64 {
	shares := make([][MaxTopics]float64, b.words/topicWords)
	tokens := float64(len(b.pages) * len(b.pages[0]))
	for d, page := range b.pages {
		for i, w := range page {
			shares[w/topicWords][topics[d][i]] += 1 / tokens
		}
	}
	return shares
}

func TestPlantedTopicsAreRecovered(t *testing.T) {
	book := plant(6, 200, 60)
	s := book.sampler(8, 1) // without topics to spare, a chain can stick with two merged
	s.StartRandom()
	s.Sweep(200)

	var agreed float64
	found := map[int]bool{}
	for _, shares := range book.confusion(s.Topics()) {
		most := slices.Max(shares[:])
		agreed += most
		found[slices.Index(shares[:], most)] = true
	}
	if len(found) != 6 || agreed < 0.9 {
		t.Errorf("found %d of 6 topics, which hold %.3f of the tokens", len(found), agreed)
	}
}

func TestStartFromPriorsFindsKnownTopicsInOnePass(t *testing.T) {
	book := plant(20, 100, 60)
	priors := book.priors(20)
	for w := range int32(book.words) {
		prior := &priors[w/topicWords]
		prior.Words = append(prior.Words, model.Entry{Index: w, Value: 100})
		prior.Total += 100
	}
	var s Sampler
	s.Reset(book.pages, book.words, priors, 1)
	s.StartFromPriors()

	var agreed float64
	for k, shares := range book.confusion(s.Topics()) {
		agreed += shares[k]
	}
	if agreed < 0.98 {
		t.Errorf("%.3f of the tokens have their planted topic", agreed)
	}
}

func TestSeededRunIsPinned(t *testing.T) {
	book := plant(10, 700, 101) // two blocks and a part of a batch
	forEachKernel(t, func(t *testing.T) {
		s := book.sampler(37, 42)
		s.StartFromPriors()
		s.Sweep(3)
		if got, want := crc32.ChecksumIEEE(slices.Concat(s.Topics()...)), uint32(0xf978d5ad); got != want {
			t.Errorf("the topics' checksum is %#x, want %#x", got, want)
		}
	})
}

// anyBook is a book of awkward shape, with priors from tiny to huge.
type anyBook struct {
	pages  [][]int32
	words  int
	priors []Prior
	random *rand.Rand
}

func drawBook(t *rapid.T) anyBook {
	r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	b := anyBook{words: rapid.IntRange(1, 100).Draw(t, "words"), random: r}
	for _, length := range rapid.SliceOfN(rapid.SampledFrom([]int{0, 1, 17, 300, 1100}), 0, 5).Draw(t, "lengths") {
		page := make([]int32, length)
		for i := range page {
			page[i] = r.Int32N(1 + r.Int32N(int32(b.words)))
		}
		b.pages = append(b.pages, page)
	}
	size := func() float32 { return []float32{1e-7, 0.001, 0.3, 10, 54321.7}[r.IntN(5)] }
	for range rapid.SampledFrom([]int{1, 2, 16, 17, 100, MaxTopics}).Draw(t, "topics") {
		p := Prior{Alpha: min(size(), 10), Base: size(), Words: model.Vector{{Index: r.Int32N(int32(b.words)), Value: size()}}}
		p.Total = p.Base*float32(b.words) + p.Words[0].Value
		b.priors = append(b.priors, p)
	}
	return b
}

func (b anyBook) sample(s *Sampler) *Sampler {
	s.Reset(b.pages, b.words, b.priors, 7)
	s.StartRandom()
	s.Sweep(3)
	return s
}

func TestCountsNeverDrift(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		book := drawBook(t)
		swept := book.sample(new(Sampler))

		var fresh Sampler
		fresh.Reset(book.pages, book.words, book.priors, 0)
		fresh.clearCounts()
		fresh.count(fresh.order.tokens[:len(swept.topics)], swept.topics, +1)
		if !slices.Equal(swept.words.cells, fresh.words.cells) || !slices.Equal(swept.pages.cells, fresh.pages.cells) ||
			swept.batch.counts != fresh.batch.counts {
			t.Fatal("the counts differ from a recount")
		}
	})
}

func TestPriorsSurviveCounting(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		prior, size := rapid.Float32Range(0, 1e6).Draw(t, "prior"), rapid.Int32Range(0, 1<<22).Draw(t, "size")
		var table table
		table.reset(1, 1)
		table.sizes[0] = size
		table.fill(func(int) float32 { return prior })

		cell := table.cells[0]
		if limit := (prior + 2*float32(size) + 1) * 0x1p-23; cell <= 0 || max(cell-prior, prior-cell) > limit {
			t.Fatalf("the prior became %v", cell)
		}
		if full := cell + float32(size); float64(full) != float64(cell)+float64(size) {
			t.Fatalf("%v and %d tokens round to %v", cell, size, full)
		}
	})
}

func TestReusedSamplerMatchesANewOne(t *testing.T) {
	var reused Sampler
	rapid.Check(t, func(t *rapid.T) {
		book := drawBook(t)
		if diff := cmp.Diff(book.sample(new(Sampler)).Topics(), book.sample(&reused).Topics()); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestLogLikelihood(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		book := drawBook(t)
		s := book.sample(new(Sampler))
		tokens := max(1, len(slices.Concat(book.pages...)))
		got, want := s.LogLikelihood(), logJoint(book.pages, s.Topics(), book.priors)/float64(tokens)
		if !(math.Abs(got-want) < 1e-4) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func BenchmarkSweep(b *testing.B) {
	const pages, pageLength = 280, 110
	book := plant(110, pages, pageLength)
	for _, k := range kernels {
		for _, topics := range []int{20, 75, 150} {
			b.Run(fmt.Sprintf("kernel=%s/topics=%d", k.name, topics), func(b *testing.B) {
				s := book.sampler(topics, 1)
				s.draw = k.draw
				s.StartRandom()
				for b.Loop() {
					s.Sweep(1)
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*pages*pageLength), "ns/token")
			})
		}
	}
}
