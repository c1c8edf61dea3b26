package audit

import (
	"slices"

	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/curation"
	"github.com/polyshelf/polyshelf/model/suggestion"
)

// Proposal is a suggested heading that a book lacks, and that nobody has rejected.
type Proposal struct {
	Book *collection.Book
	suggestion.Resolved
}

// Proposals returns a book's proposals, best first.
func Proposals(s *collection.Snapshot, set *suggestion.Set, log *curation.Log, b *collection.Book) []Proposal {
	var proposals []Proposal
	for _, r := range set.For(s, b) {
		if !carriesAny(b, []*collection.Subject{r.Heading}) && log.On(curation.SuggestionOf(b, r.Heading)) == nil {
			proposals = append(proposals, Proposal{b, r})
		}
	}
	return proposals
}

// Queue returns the proposals for all books that have some confidence, surest first.
func Queue(s *collection.Snapshot, set *suggestion.Set, log *curation.Log, least float32) []Proposal {
	var queue []Proposal
	for _, b := range s.Books {
		if best := set.Books[b.ID]; len(best) > 0 && best[0].Confidence >= least {
			queue = append(queue, slices.DeleteFunc(Proposals(s, set, log, b), func(p Proposal) bool { return p.Confidence < least })...)
		}
	}
	return descending(queue, func(p Proposal) float32 { return p.Confidence })
}

// Unheaded returns the analysed books whose records have no headings. Those that have
// since been given some through suggestions come last.
func Unheaded(s *collection.Snapshot, log *curation.Log) []*collection.Book {
	var waiting, begun []*collection.Book
	accepted := log.Accepted()
	for _, b := range s.Books {
		switch {
		case !b.Placed:
		case len(b.Headings) == 0:
			waiting = append(waiting, b)
		case len(b.Headings) == len(accepted[b.ID]):
			begun = append(begun, b)
		}
	}
	return append(waiting, begun...)
}
