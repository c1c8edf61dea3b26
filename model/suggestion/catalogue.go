package suggestion

import (
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
)

// catalogue is a snapshot's shelved books and their headings, as vectors.
type catalogue struct {
	snapshot *collection.Snapshot
	lexicon  *model.Lexicon
	books    []*book // In order of key.
	headings []*heading
	// parts counts the distinct main terms and subdivisions.
	parts int
	// general is the words' distribution over all the books' gists.
	general []float32
}

func newCatalogue(s *collection.Snapshot, lexicon *model.Lexicon, profiles []model.Profile) *catalogue {
	c := &catalogue{snapshot: s, lexicon: lexicon}
	byID := make(map[model.BookID]*model.Profile, len(profiles))
	for i := range profiles {
		byID[profiles[i].Book] = &profiles[i]
	}
	headings, parts := make(numbering[*collection.Subject]), make(numbering[string])
	speller := newSpeller(&lexicon.Vocabulary)
	for _, shelved := range s.Books {
		if !shelved.Placed || byID[shelved.ID] == nil {
			continue
		}
		b := c.newBook(shelved, byID[shelved.ID])
		for _, subject := range b.Subjects {
			if _, known := headings[subject]; !known {
				c.headings = append(c.headings, newHeading(subject, parts, speller))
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

func (c *catalogue) measureLanguage() {
	c.general = make([]float32, len(c.lexicon.Vocabulary.Words))
	var total float64
	for _, b := range c.books {
		for _, e := range b.gist {
			c.general[e.Index] += e.Value
		}
		total += b.gist.Sum()
	}
	for word := range c.general {
		c.general[word] /= float32(total)
	}
}
