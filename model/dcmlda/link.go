package dcmlda

import (
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/cluster"
)

const (
	// Proposals gather at this similarity. It is discounted between those of one
	// creator, whose books share names and mannerisms, and for an established topic,
	// which has lost the noise that keeps proposals apart.
	linkThreshold           = 0.12
	sameCreatorDiscount     = 0.5
	establishedDiscount     = 0.22
	broadFactor, fineFactor = 0.7, 1.3
	neighbours              = 24

	severalCreators = -1
)

// Outline is as much of a [Candidate] as a [Linker] reads.
type Outline struct {
	Words       model.Vector
	Established bool
	// Creator is its backer, if it has only one.
	Creator int32
}

// Outline returns the candidate's outline.
func (c Candidate) Outline() Outline {
	o := Outline{Words: c.Mean.Top(cluster.ComparedWords), Established: c.Books != nil, Creator: severalCreators}
	if len(c.Backers) == 1 {
		o.Creator = c.Backers[0]
	}
	return o
}

// Linker finds the candidates that resemble each other. It is safe for concurrent use.
type Linker struct {
	outlines []Outline
	space    *cluster.Space
}

// NewLinker indexes outlines, and takes their words away.
func NewLinker(outlines []Outline) *Linker {
	words := make([]model.Vector, len(outlines))
	for i, o := range outlines {
		words[i], outlines[i].Words = o.Words, nil
	}
	return &Linker{outlines, cluster.NewSpace(words)}
}

// Len returns the number of candidates.
func (l *Linker) Len() int { return len(l.outlines) }

// Links returns the links from one of several equal parts of the candidates.
func (l *Linker) Links(part, parts int) []cluster.Link {
	var links []cluster.Link
	var sums model.Accumulator
	for from := part; from < len(l.outlines); from += parts {
		for _, link := range l.space.Neighbours(int32(from), neighbours, &sums) {
			switch a, b := &l.outlines[link.From], &l.outlines[link.To]; {
			case a.Established || b.Established:
				link.Similarity *= establishedDiscount
			case a.Creator == b.Creator && a.Creator != severalCreators:
				link.Similarity *= sameCreatorDiscount
			}
			links = append(links, link)
		}
	}
	return links
}

// Gather clusters so many candidates by their links.
func Gather(candidates int, links []cluster.Link, detail model.Detail) [][]int32 {
	threshold := float32(linkThreshold)
	switch detail {
	case model.DetailBroad:
		threshold *= broadFactor
	case model.DetailFine:
		threshold *= fineFactor
	}
	return cluster.Agglomerate(candidates, links, threshold)
}
