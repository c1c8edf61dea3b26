package suggestion

import (
	"math"
	"slices"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/text"
)

const (
	// titleWeight is the length of a title's vector beside that of its text, and
	// topicShare the part that topics have in the similarity of two books.
	titleWeight = 0.25
	topicShare  = 0.3
	// Comparing books by more words than these is slower, and no better.
	gistWords, keyTerms = 400, 150
	// A book regards this many of its neighbours.
	regarded = 50
)

// book is a shelved book, with what has been found out about it.
type book struct {
	*collection.Book
	profile *model.Profile
	// title holds the words of the title, and gist the strongest of title and text. Both
	// are of unit length, as is point, which has the gist and then the topics.
	title, gist, point model.Vector
	// key holds the largest entries of point, by which books are indexed and looked up.
	key      model.Vector
	headings []int32
	// regards holds, by index in the snapshot, how high other books stand among its neighbours.
	regards model.Vector
	fold    int

	// near are the nearest of its teachers, nearest first.
	near []neighbour
	// candidates are in order of heading, until the best of them are ranked.
	candidates []candidate
	// baselines are what simpler methods propose.
	baselines baselines
	// reachable are those of its headings that its teachers carry.
	reachable []int32
}

func (c *catalogue) newBook(shelved *collection.Book, profile *model.Profile) *book {
	b, v := &book{Book: shelved, profile: profile}, &c.lexicon.Vocabulary
	var sums model.Accumulator
	for w := range text.Words(b.Title) {
		if word, ok := v.Find(text.Fold(b.Title[w.Start:w.End])); ok {
			sums.Add(word, float32(v.Rarity(word)))
		}
	}
	b.title = sums.Take().Normalise()
	b.gist = b.words().Top(gistWords).Normalise()
	topics := slices.Clone(profile.Topics).Scale(math.Sqrt(topicShare))
	for i := range topics {
		topics[i].Index += int32(len(v.Words))
	}
	b.point = slices.Concat(slices.Clone(b.gist).Scale(math.Sqrt(1-topicShare)), topics)
	b.key = b.point.Top(keyTerms)
	for rank, n := range c.snapshot.Related(shelved, regarded) {
		sums.Add(int32(n.Book.Index), 1/root(float32(rank+1)))
	}
	b.regards = sums.Take()
	return b
}

// words returns a unit vector of all the words of the book's title and profile.
func (b *book) words() model.Vector {
	var sums model.Accumulator
	sums.AddVector(b.profile.Words, 1)
	sums.AddVector(b.title, titleWeight)
	return sums.Take().Normalise()
}

func (b *book) carries(heading int32) bool { return slices.Contains(b.headings, heading) }
