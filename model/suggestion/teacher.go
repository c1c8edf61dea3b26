package suggestion

import (
	"context"
	"math"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/classifier"
	"github.com/polyshelf/polyshelf/model/nearest"
)

const (
	indexDepth    = 300
	headingWords  = 300
	headingTopics = 100
	trainingSteps = 2
)

// teacher is what the catalogued books outside one fold say about headings. It is
// safe for concurrent use.
type teacher struct {
	*catalogue
	examples []*book
	index    *nearest.Index
	// carriers counts each heading's examples, and creators their creators.
	carriers, creators []int
	commonest          []int32
	// classifier has a state for each heading.
	classifier *classifier.Classifier
	// words and topics hold the mean of each heading's examples, at unit length.
	words, topics []model.Vector
	// names finds headings by the words of their main terms.
	names *nearest.Index
}

func newTeacher(c *catalogue, fold int) *teacher {
	t := &teacher{catalogue: c}
	var keys []model.Vector
	var examples []classifier.Example
	carriers := make([][]*book, len(c.headings))
	for _, b := range c.books {
		if b.teaches(fold) {
			t.examples, keys = append(t.examples, b), append(keys, b.key)
			examples = append(examples, classifier.Example{Counts: b.gist, Topics: b.headings})
			for _, h := range b.headings {
				carriers[h] = append(carriers[h], b)
			}
		}
	}
	t.index = nearest.NewIndex(keys, indexDepth)
	t.classifier = classifier.New(classifier.Train(examples, len(c.headings), c.general, headingWords, trainingSteps), c.general)
	t.describeHeadings(carriers)
	t.indexNames()
	return t
}

func (t *teacher) describeHeadings(carriers [][]*book) {
	var words, topics, counts model.Accumulator
	for h, books := range carriers {
		creators := make(map[string]bool)
		for _, b := range books {
			creators[b.Creator()] = true
			words.AddVector(b.gist, 1)
			topics.AddVector(b.profile.Topics, 1)
			counts.Add(int32(h), 1)
		}
		t.carriers, t.creators = append(t.carriers, len(books)), append(t.creators, len(creators))
		t.words = append(t.words, words.TakeTop(headingWords).Normalise())
		t.topics = append(t.topics, topics.TakeTop(headingTopics).Normalise())
	}
	t.commonest = indexes(counts.TakeRanked(judged))
}

func (t *teacher) indexNames() {
	names := make([]model.Vector, len(t.headings))
	var sums model.Accumulator
	for h, heading := range t.headings {
		if t.carriers[h] == 0 {
			continue
		}
		for _, s := range heading.main {
			for _, word := range s.words {
				sums.Add(word, 1/float32(len(heading.main)))
			}
		}
		names[h] = sums.Take().Scale(1 / math.Sqrt(float64(len(heading.parts))))
	}
	t.names = nearest.NewIndex(names, indexDepth)
}

// examine gives each of the books its candidates and their evidence.
func (t *teacher) examine(ctx context.Context, books []*book, workers int) error {
	var group errgroup.Group
	for first := range workers {
		group.Go(func() error {
			e := newExaminer(t)
			for i := first; i < len(books) && ctx.Err() == nil; i += workers {
				e.examine(books[i])
			}
			return ctx.Err()
		})
	}
	return group.Wait()
}

// known returns those of the headings that some example carries.
func (t *teacher) known(headings []int32) []int32 {
	return slices.DeleteFunc(slices.Clone(headings), func(h int32) bool { return t.carriers[h] == 0 })
}

func indexes(entries []model.Entry) []int32 {
	list := make([]int32, len(entries))
	for i, e := range entries {
		list[i] = e.Index
	}
	return list
}
