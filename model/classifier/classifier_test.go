package classifier

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/polyshelf/polyshelf/model"
)

const (
	plantedTopics = 10
	topicWords    = 12
	// Neighbouring topics share words, and the last words belong to none.
	topicStride = 8
	allWords    = 300
)

func plant() (topics []model.Vector, general []float32) {
	for t := range int32(plantedTopics) {
		var topic model.Vector
		for w := range int32(topicWords) {
			topic = append(topic, model.Entry{Index: t*topicStride + w, Value: 1.0 / topicWords})
		}
		topics = append(topics, topic)
	}
	return topics, slices.Repeat([]float32{1.0 / allWords}, allWords)
}

// write draws a text from the model itself.
func write(r *rand.Rand, topics []int32, length int) []int32 {
	words := make([]int32, length)
	for i := range words {
		words[i] = r.Int32N(allWords)
		if state := r.Float64() * (1 + weight*float64(len(topics))); state >= 1 {
			words[i] = topics[r.IntN(len(topics))]*topicStride + r.Int32N(topicWords)
		}
	}
	return words
}

func example(r *rand.Rand, length int) Example {
	var e Example
	for _, t := range r.Perm(plantedTopics)[:1+r.IntN(3)] {
		e.Topics = append(e.Topics, int32(t))
	}
	var sums model.Accumulator
	for _, word := range write(r, e.Topics, length) {
		sums.Add(word, 1)
	}
	e.Counts = sums.Take()
	return e
}

// plainLikelihood is the package's formula, written out.
func plainLikelihood(counts model.Vector, set []int32, topics []model.Vector, general []float32) (sum float64) {
	for _, e := range counts {
		p := float64(general[e.Index])
		for _, t := range set {
			p += weight * float64(topics[t].At(e.Index))
		}
		sum += float64(e.Value) * math.Log(p/(1+weight*float64(len(set)))/float64(general[e.Index]))
	}
	return sum
}

func TestDecodingMatchesExhaustiveSearch(t *testing.T) {
	topics, general := plant()
	c, r := New(topics, general), rand.New(rand.NewPCG(1, 2))
	for range 60 {
		counts := example(r, 5+r.IntN(150)).Counts
		score := func(set []int32) float64 {
			return plainLikelihood(counts, set, topics, general) - topicCost*float64(len(set))
		}
		var best float64
		for bits := range 1 << plantedTopics {
			var set []int32
			for topic := range int32(plantedTopics) {
				if bits>>topic&1 == 1 {
					set = append(set, topic)
				}
			}
			if len(set) <= mostTopics {
				best = max(best, score(set))
			}
		}
		decoded := c.Decode(counts, new(model.Accumulator))
		if math.Abs(score(decoded)-best) > 1e-4 {
			t.Fatalf("%v scores %f, but the best set %f", decoded, score(decoded), best)
		}
		if got, want := c.Likelihood(counts, decoded...), plainLikelihood(counts, decoded, topics, general); math.Abs(got-want) > 1e-4 {
			t.Fatalf("likelihood %f, want %f", got, want)
		}
	}
}

func TestTrainingClimbsToThePlantedTopics(t *testing.T) {
	planted, general := plant()
	r := rand.New(rand.NewPCG(3, 4))
	examples := make([]Example, 300)
	for i := range examples {
		examples[i] = example(r, 100)
	}
	var learned []model.Vector
	last := math.Inf(-1)
	for steps := range 15 {
		learned = Train(examples, plantedTopics, general, allWords, steps)
		var likelihood float64
		for _, e := range examples {
			likelihood += plainLikelihood(e.Counts, e.Topics, learned, general)
		}
		if likelihood < last {
			t.Fatalf("step %d lowered the likelihood from %f to %f", steps, last, likelihood)
		}
		last = likelihood
	}
	for i, topic := range learned {
		if mass := topic.Dot(planted[i]) * topicWords; mass < 0.75 {
			t.Errorf("topic %d gives its own words only %.2f", i, mass)
		}
	}
}

func TestLabelsFollowTheChapters(t *testing.T) {
	topics, general := plant()
	r := rand.New(rand.NewPCG(5, 6))
	d := &model.Document{Pages: [][]int32{write(r, []int32{2}, 400), nil, write(r, []int32{7}, 400)}}
	for word := range int32(allWords) {
		d.Words = append(d.Words, word)
	}
	labeller := Labeller{New(topics, general), slices.Repeat(Emphasis{1}, allWords)}
	labels := labeller.Label(d)
	for p, topic := range map[int]int32{0: 2, 2: 7} {
		for i, word := range d.Pages[p] {
			want := int32(model.GeneralLanguage)
			if topics[topic].At(word) > 0 {
				want = topic
			}
			if got := labels.Topics[labels.Pages[p][i]]; got != want {
				t.Fatalf("word %d of page %d has topic %d, want %d", word, p, got, want)
			}
		}
	}
	if empty := labeller.Label(new(model.Document)); len(empty.Topics) != 1 {
		t.Errorf("an empty text has the topics %v", empty.Topics)
	}
}

func TestPassagesLeaveNoShortEnd(t *testing.T) {
	d := &model.Document{Pages: slices.Repeat([][]int32{make([]int32, 6)}, 5)}
	if diff := cmp.Diff([]Span{{0, 2}, {2, 5}}, Passages(d, 10)); diff != "" {
		t.Error(diff)
	}
}

func TestEmphasisFavoursBurstyWords(t *testing.T) {
	e := NewEmphasis(&model.Vocabulary{
		Words: []string{"bursty", "even"}, Counts: []int32{60, 20}, Books: []int32{20, 20}, BookCount: 1000, TokenCount: 50_000,
	})
	if e[0] < 1 || e[1] != leastEmphasis {
		t.Errorf("emphasis is %v", e)
	}
}
