package index

import (
	"github.com/blevesearch/bleve/v2/document"
	bleve "github.com/blevesearch/bleve_index_api"
)

// field is a bleve field whose terms we have found ourselves.
type field struct {
	*document.TextField
	terms  bleve.TokenFrequencies
	length int
}

func newField(name string, options bleve.FieldIndexingOptions) *field {
	return &field{
		TextField: document.NewTextFieldWithIndexingOptions(name, nil, nil, bleve.IndexField|options),
		terms:     make(bleve.TokenFrequencies),
	}
}

// add records the occurrences of one spelling of a term.
func (f *field) add(term string, hash int, gaps []uint64) {
	if len(gaps) == 0 {
		return
	}
	entry := f.terms[term]
	if entry == nil {
		entry = new(bleve.TokenFreq)
		f.terms[term] = entry
	}
	entry.Locations = append(entry.Locations, &bleve.TokenLocation{Start: hash, ArrayPositions: gaps})
	entry.SetFrequency(entry.Frequency() + len(gaps))
	f.length += len(gaps)
}

// uncounted stands for every term that has neither a frequency nor locations.
var uncounted = new(bleve.TokenFreq)

// mark records only that the field has a term.
func (f *field) mark(term string) {
	if term != "" {
		f.terms[term] = uncounted
	}
}

func (f *field) Analyze()                                         {}
func (f *field) AnalyzedLength() int                              { return f.length }
func (f *field) AnalyzedTokenFrequencies() bleve.TokenFrequencies { return f.terms }
