package quality

import (
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/vocabulary"
)

// Word is what a topic is judged by, for each of its leading words.
type Word struct {
	Folded string
	Usage  vocabulary.Usage
}

// Library is what a topic is judged against.
type Library struct {
	Books, Creators int
}

// Judge returns why a topic should be kept from readers, if it should.
func Judge(words []Word, q model.Quality, library Library) model.Flaw {
	if q.Creators < 2 && library.Creators > 10 {
		return model.FlawOneWork
	}
	return model.FlawNone
}
