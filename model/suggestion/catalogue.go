package suggestion

import (
	"math"
	"slices"
	"strings"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/text"
)

const (
	folds = 5
	// uncatalogued is the fold of the books without headings, whom all the others teach.
	uncatalogued = folds

	// titleWeight is the length of a title's vector beside that of its text, and
	// topicShare the part that topics have in the similarity of two books.
	titleWeight = 0.25
	topicShare  = 0.3
	// A book regards this many of its neighbours.
	regarded = 50
)

// catalogue is a snapshot's shelved books and their headings, as vectors.
type catalogue struct {
	snapshot *collection.Snapshot
	lexicon  *model.Lexicon
	books    []*book // In order of key.
	headings []*heading
	// parts counts the distinct main terms and subdivisions.
	parts int
	// general is the words' distribution over all the books' vectors.
	general []float32
}

type book struct {
	*collection.Book
	profile *model.Profile
	// title holds the words of the title, and words those of title and text. Both are
	// of unit length, as is point, which has the words and then the topics.
	title, words, point model.Vector
	headings            []int32
	// regards holds, by index in the snapshot, how high other books stand among its neighbours.
	regards model.Vector
	fold    int

	candidates []candidate
	// ranked are the best candidates, and baselines what simpler methods propose.
	ranked    []candidate
	baselines baselines
	// reachable are those of its headings that its teachers carry.
	reachable []int32
}

// teaches reports whether the book is an example for those of a fold.
func (b *book) teaches(fold int) bool { return b.fold != fold && b.fold != uncatalogued }

type heading struct {
	*collection.Subject
	// parts numbers its main term and its subdivisions.
	parts []int32
	// main and rest are the words of the main term and of the subdivisions.
	main, rest []spelling
}

// spelling is a word of a heading, as the vocabulary's words that could stand for it.
type spelling struct {
	words  []int32
	rarity float32
}

func newCatalogue(s *collection.Snapshot, lexicon *model.Lexicon, profiles []model.Profile) *catalogue {
	c := &catalogue{snapshot: s, lexicon: lexicon}
	byID := make(map[model.BookID]*model.Profile, len(profiles))
	for i := range profiles {
		byID[profiles[i].Book] = &profiles[i]
	}
	headings, parts := make(numbering[*collection.Subject]), make(numbering[string])
	for _, shelved := range s.Books {
		if !shelved.Placed || byID[shelved.ID] == nil {
			continue
		}
		b := c.newBook(shelved, byID[shelved.ID])
		for _, subject := range b.Subjects {
			if _, known := headings[subject]; !known {
				c.headings = append(c.headings, c.newHeading(subject, parts))
			}
			b.headings = append(b.headings, headings.of(subject))
		}
		c.books = append(c.books, b)
	}
	c.parts = len(parts)
	c.measureLanguage()
	return c
}

// numbering numbers things in the order in which they are met.
type numbering[T comparable] map[T]int32

func (n numbering[T]) of(thing T) int32 {
	if _, known := n[thing]; !known {
		n[thing] = int32(len(n))
	}
	return n[thing]
}

func (c *catalogue) newBook(shelved *collection.Book, profile *model.Profile) *book {
	b := &book{Book: shelved, profile: profile}
	var sums model.Accumulator
	for w := range text.Words(b.Title) {
		if word, ok := c.lexicon.Vocabulary.Find(text.Fold(b.Title[w.Start:w.End])); ok {
			sums.Add(word, float32(c.lexicon.Vocabulary.Rarity(word)))
		}
	}
	b.title = sums.Take().Normalise()
	sums.AddVector(profile.Words, 1)
	sums.AddVector(b.title, titleWeight)
	b.words = sums.Take().Normalise()
	b.point = slices.Clone(b.words).Scale(math.Sqrt(1 - topicShare))
	for _, e := range slices.Clone(profile.Topics).Scale(math.Sqrt(topicShare)) {
		b.point = append(b.point, model.Entry{Index: int32(len(c.lexicon.Vocabulary.Words)) + e.Index, Value: e.Value})
	}
	for rank, n := range c.snapshot.Related(shelved, regarded) {
		sums.Add(int32(n.Book.Index), 1/root(float32(rank+1)))
	}
	b.regards = sums.Take()
	return b
}

func (c *catalogue) newHeading(subject *collection.Subject, parts numbering[string]) *heading {
	h := &heading{Subject: subject}
	for i, part := range strings.Split(subject.ID, "--") {
		h.parts = append(h.parts, parts.of(part))
		for word := range strings.SplitSeq(part, "-") {
			switch s := c.spell(word); {
			case len(s.words) == 0:
			case i == 0:
				h.main = append(h.main, s)
			default:
				h.rest = append(h.rest, s)
			}
		}
	}
	return h
}

// spell finds a word in the singular and the plural and, if it is long, with other
// endings: "Egypt" is borne out by "Egyptians".
func (c *catalogue) spell(word string) spelling {
	const shortestStem, ending, mostKin = 5, 2, 20
	v := &c.lexicon.Vocabulary
	var words []int32
	for _, form := range []string{word, word + "s", strings.TrimSuffix(word, "s"), strings.TrimSuffix(word, "es"), strings.TrimSuffix(word, "ies") + "y"} {
		if index, ok := v.Find(form); ok {
			words = append(words, index)
		}
	}
	if len(word) >= shortestStem {
		stem := word[:max(shortestStem, len(word)-ending)]
		for i, _ := v.Find(stem); int(i) < len(v.Words) && strings.HasPrefix(v.Words[i], stem) && len(words) < mostKin; i++ {
			words = append(words, i)
		}
	}
	if len(words) == 0 {
		return spelling{}
	}
	return spelling{words, float32(v.Rarity(words[0]))}
}

func (c *catalogue) measureLanguage() {
	c.general = make([]float32, len(c.lexicon.Vocabulary.Words))
	var total float64
	for _, b := range c.books {
		for _, e := range b.words {
			c.general[e.Index] += e.Value
		}
		total += b.words.Sum()
	}
	for word := range c.general {
		c.general[word] /= float32(total)
	}
}

// deal gives each book its fold, and returns the books of each. Where a few creators
// wrote everything, only works are kept together, or nobody would be left to teach.
func (c *catalogue) deal() [folds + 1][]*book {
	catalogued := slices.DeleteFunc(slices.Clone(c.books), func(b *book) bool { return len(b.headings) == 0 })
	circles := circlesOf(catalogued, true)
	if len(circles) < folds {
		circles = circlesOf(catalogued, false)
	}
	var byFold [folds + 1][]*book
	for _, circle := range circles {
		smallest := 0
		for fold := range folds {
			if len(byFold[fold]) < len(byFold[smallest]) {
				smallest = fold
			}
		}
		byFold[smallest] = append(byFold[smallest], circle...)
	}
	byFold[uncatalogued] = slices.DeleteFunc(slices.Clone(c.books), func(b *book) bool { return len(b.headings) > 0 })
	for fold, books := range byFold {
		for _, b := range books {
			b.fold = fold
		}
	}
	return byFold
}

// circlesOf gathers the books that are linked through their works and, if asked,
// through their creators.
func circlesOf(books []*book, byCreator bool) [][]*book {
	ties := func(b *book) []string {
		if byCreator {
			return []string{"work " + b.Work.Key, "creator " + b.Creator()}
		}
		return []string{"work " + b.Work.Key}
	}
	tied := make(map[string][]*book)
	for _, b := range books {
		for _, tie := range ties(b) {
			tied[tie] = append(tied[tie], b)
		}
	}
	var circles [][]*book
	seen := make(map[*book]bool)
	for _, first := range books {
		var circle []*book
		for waiting := []*book{first}; len(waiting) > 0; waiting = waiting[1:] {
			if b := waiting[0]; !seen[b] {
				seen[b], circle = true, append(circle, b)
				for _, tie := range ties(b) {
					waiting = append(waiting, tied[tie]...)
					delete(tied, tie)
				}
			}
		}
		if circle != nil {
			circles = append(circles, circle)
		}
	}
	return circles
}
