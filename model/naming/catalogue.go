package naming

import (
	"maps"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/text"
	"github.com/polyshelf/polyshelf/model/vocabulary"
)

// formWords say what kind of book a title's is, not what it is about.
var formWords = vocabulary.NewSet(`
	accession account accounts address addresses adventures autobiography biography book books chapter chapters chronicle chronicles collection compilation
	complete correspondence days description diary discovery edition elementary elements essay essays events famous general guide hand handbook
	hints historical history illustrated introduction journal journals journey lectures letters life lives management manual memoir memoirs men
	messages modern narrative notes observations origin outline outlines papers part personal poetical popular practical principles progress
	recollections reminiscences report researches rise romance section series sketch sketches speeches stories story studies study tale tales text
	theory thought thoughts time times travels treatise vol volume volumes voyages work works world writings written year years`)

// entry is what a book's record says of its subject.
type entry struct {
	creator int32
	// terms are the vocabulary's words in its title, and their adjacent pairs.
	terms vocabulary.Set
	// titleStems are those of its title, and headingStems those of its headings' main terms.
	titleStems, headingStems vocabulary.Set
}

// catalogue holds the entry of each book.
type catalogue []entry

func newCatalogue(books []model.Book, creators []int32, v *model.Vocabulary) catalogue {
	c := make(catalogue, len(books))
	for i, book := range books {
		c[i] = entry{creators[i], titleTerms(book.Title, v), stemsOf(book.Title), make(vocabulary.Set)}
		for _, heading := range book.Headings {
			if len(heading.Parts) > 0 {
				maps.Copy(c[i].headingStems, stemsOf(heading.Parts[0]))
			}
		}
	}
	return c
}

func titleTerms(title string, v *model.Vocabulary) vocabulary.Set {
	terms, before := make(vocabulary.Set), ""
	for w := range text.Words(title) {
		word := text.Fold(title[w.Start:w.End])
		if _, known := v.Find(word); !known || IsSlur(word) || formWords[word] {
			before = ""
			continue
		}
		if before != "" && w.Joint == text.Space {
			terms[before+" "+word] = true
		}
		terms[word], before = true, word
	}
	return terms
}

// support is how far a topic's books agree on something.
type support struct {
	// share is of the topic, and counts most where the topic is strongest.
	share    float64
	creators int
}

// survey gathers the support for each thing that some books have, given a topic's
// share of each. The books of one creator share a single voice.
func (c catalogue) survey(books model.Vector, has func(*entry) vocabulary.Set) map[string]support {
	byCreator := make(map[int32]model.Vector)
	var order []int32
	for _, book := range books {
		creator := c[book.Index].creator
		if byCreator[creator] == nil {
			order = append(order, creator)
		}
		byCreator[creator] = append(byCreator[creator], book)
	}
	var total float64
	for _, creator := range order {
		total += byCreator[creator].Sum() / float64(len(byCreator[creator]))
	}
	supports, voiced := make(map[string]support), make(vocabulary.Set)
	for _, creator := range order {
		clear(voiced)
		for _, book := range byCreator[creator] {
			for thing := range has(&c[book.Index]) {
				s := supports[thing]
				s.share += float64(book.Value) / float64(len(byCreator[creator])) / total
				if !voiced[thing] {
					voiced[thing] = true
					s.creators++
				}
				supports[thing] = s
			}
		}
	}
	return supports
}
