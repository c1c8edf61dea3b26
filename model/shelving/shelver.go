// Package shelving turns a book's labelled tokens into all that readers see of it.
// Training ends with it, and a new book or a reader's own text goes through the
// same steps against the published model.
package shelving

import (
	"slices"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/editions"
	"github.com/polyshelf/polyshelf/model/similarity"
	"github.com/polyshelf/polyshelf/model/text"
	"github.com/polyshelf/polyshelf/model/vocabulary"
)

// A book keeps this many neighbours, and is searched for shared text among the
// nearest of them.
const (
	neighbours       = 150
	nearestForShared = 20
)

// Shelver analyses books against one model. It is safe for concurrent use.
type Shelver struct {
	lexicon  *model.Lexicon
	encoder  *vocabulary.Encoder
	labeller Labeller
	index    *similarity.Index
}

// New returns a shelver for a model's lexicon and the profiles of its books.
func New(lexicon *model.Lexicon, profiles []model.Profile) *Shelver {
	return &Shelver{
		lexicon:  lexicon,
		encoder:  vocabulary.NewEncoder(&lexicon.Vocabulary),
		labeller: NewLabeller(lexicon),
		index:    similarity.NewIndex(profiles),
	}
}

// Analyse finds the topics, passages, neighbours and editions of a book that the
// model was not trained on. The same text always gets the same analysis.
func (s *Shelver) Analyse(book model.Book, tokens *text.Tokens) model.Analysis {
	d, origins := s.encoder.Encode(tokens, book.Language)
	labels := s.labeller(d, Seed(0, book.Digest))
	profile := Profile(&book, d, &labels, s.lexicon)
	profile.Fingerprints = editions.Fingerprints(tokens)
	analysis := s.Complete(book, Labelled{d, labels, Slots(tokens, origins, &labels)}, profile)
	analysis.Placement.Late = true
	return analysis
}

// Labelled is a book whose tokens have their topics.
type Labelled struct {
	Document *model.Document
	Labels   model.Labels
	// Slots is as [Slots] returns it.
	Slots [][]byte
}

// Complete analyses a labelled book. Besides its nearest neighbours, it searches
// the books at the given positions among the profiles for shared text.
func (s *Shelver) Complete(book model.Book, labelled Labelled, profile model.Profile, suspects ...int32) model.Analysis {
	analysis := describe(labelled, s.lexicon)
	analysis.Profile = profile
	p := &analysis.Placement
	p.Book, p.Digest = book.ID, book.Digest
	relate(p, &profile, s.index, suspects)
	return analysis
}

// relate adds a book's neighbours and editions among the books of an index.
func relate(p *model.Placement, profile *model.Profile, index *similarity.Index, suspects []int32) {
	suspects = slices.Clone(suspects)
	for rank, near := range index.Nearest(profile, neighbours) {
		p.Neighbours = append(p.Neighbours, model.Neighbour{Book: index.Profile(near.Index).Book, Similarity: near.Value})
		if rank < nearestForShared && !slices.Contains(suspects, near.Index) {
			suspects = append(suspects, near.Index)
		}
	}
	for _, position := range suspects {
		other := index.Profile(position)
		if overlap, ok := editions.Compare(profile.Fingerprints, other.Fingerprints); ok {
			overlap.Book = other.Book
			p.Overlaps = append(p.Overlaps, overlap)
		}
	}
}

// Profile returns a labelled book's profile, without its fingerprints.
func Profile(book *model.Book, d *model.Document, labels *model.Labels, lexicon *model.Lexicon) model.Profile {
	var topics model.Accumulator
	for slot, size := range labels.Sizes() {
		if topic := labels.Topics[slot]; topic >= 0 && size > 0 {
			topics.Add(topic, float32(size))
		}
	}
	profile := similarity.Describe(book.Title, d.Counts(), topics.Take(), &lexicon.Vocabulary)
	profile.Book = book.ID
	return profile
}
