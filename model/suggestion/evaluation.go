package suggestion

import (
	"cmp"
	"math"
	"slices"

	"github.com/polyshelf/polyshelf/model"
)

// judged is how many of a book's suggestions are held against its headings.
const judged = 5

// bandFloors are the least confidences of the bands of [Evaluation.Calibration].
var bandFloors = []float32{0, 0.05, 0.1, 0.25, 0.5, 0.75}

// Evaluation says how well the catalogue's own headings are found when they are
// hidden, together with those of the same creator and the same work.
type Evaluation struct {
	// Catalogued counts the shelved books that have headings, and Books those of them
	// that were scored: the ones that share a heading with another fold.
	Catalogued, Books int
	Folds             int
	// Suggested scores the suggestions. Commonest scores the headings that are most
	// used, and Neighbours a vote of the ten nearest books by TF-IDF.
	Suggested, Commonest, Neighbours Score
	// Headings are those that could be found, the best supported first.
	Headings    []HeadingScore
	Calibration []Band
}

// Score holds means over books, for the first five proposals.
type Score struct {
	F1, NDCG float64
	// FirstRight is the share of books that carry their first proposal.
	FirstRight float64
}

// HeadingScore counts a heading's appearances among the scored books' first five suggestions.
type HeadingScore struct {
	Subject string
	// Support counts the books that carry it, Suggested those that were offered it, and
	// Right those of both kinds.
	Support, Suggested, Right int
}

// Precision is the share of the heading's suggestions that were right.
func (h HeadingScore) Precision() float64 { return float64(h.Right) / float64(max(1, h.Suggested)) }

// Recall is the share of the heading's books for which it was suggested.
func (h HeadingScore) Recall() float64 { return float64(h.Right) / float64(max(1, h.Support)) }

// Band gathers the catalogued books' suggestions of about one confidence.
type Band struct {
	// Floor is the least confidence in it.
	Floor float32
	// Right counts the suggestions that the books carry, and Expected is how many
	// their confidences promised.
	Suggestions, Right int
	Expected           float64
}

// baselines are the headings that two simpler methods propose, best first.
type baselines struct{ commonest, neighbours []int32 }

func evaluate(c *catalogue) Evaluation {
	e := Evaluation{Folds: folds, Headings: make([]HeadingScore, len(c.headings))}
	for h, heading := range c.headings {
		e.Headings[h].Subject = heading.ID
	}
	for _, floor := range bandFloors {
		e.Calibration = append(e.Calibration, Band{Floor: floor})
	}
	for _, b := range c.books {
		if b.fold != uncatalogued {
			e.calibrate(b)
		}
		if len(b.reachable) > 0 {
			e.score(b)
		}
	}
	e.Headings = slices.DeleteFunc(e.Headings, func(h HeadingScore) bool { return h.Support == 0 })
	slices.SortFunc(e.Headings, func(a, b HeadingScore) int {
		return cmp.Or(cmp.Compare(b.Support, a.Support), cmp.Compare(a.Subject, b.Subject))
	})
	return e
}

func (e *Evaluation) calibrate(b *book) {
	e.Catalogued++
	for _, c := range b.candidates {
		at := len(bandFloors) - 1
		for c.confidence < bandFloors[at] {
			at--
		}
		band := &e.Calibration[at]
		band.Suggestions++
		band.Expected += float64(c.confidence)
		if b.carries(c.heading) {
			band.Right++
		}
	}
}

func (e *Evaluation) score(b *book) {
	var proposed []int32
	for _, c := range b.candidates[:min(judged, len(b.candidates))] {
		proposed = append(proposed, c.heading)
		e.Headings[c.heading].Suggested++
	}
	for _, h := range b.reachable {
		e.Headings[h].Support++
		if slices.Contains(proposed, h) {
			e.Headings[h].Right++
		}
	}
	e.Books++
	e.Suggested.include(scoreOf(proposed, b.reachable), e.Books)
	e.Commonest.include(scoreOf(b.baselines.commonest, b.reachable), e.Books)
	e.Neighbours.include(scoreOf(b.baselines.neighbours, b.reachable), e.Books)
}

// include updates running means with the nth book's score.
func (s *Score) include(one Score, n int) {
	s.F1 += (one.F1 - s.F1) / float64(n)
	s.NDCG += (one.NDCG - s.NDCG) / float64(n)
	s.FirstRight += (one.FirstRight - s.FirstRight) / float64(n)
}

func scoreOf(proposed, truth []int32) Score {
	var s Score
	var right, ideal float64
	for rank := range judged {
		discount := 1 / math.Log2(float64(rank+2))
		if rank < len(truth) {
			ideal += discount
		}
		if rank < len(proposed) && slices.Contains(truth, proposed[rank]) {
			right++
			s.NDCG += discount
			s.FirstRight = max(s.FirstRight, model.Indicator(rank == 0))
		}
	}
	s.F1, s.NDCG = 2*right/float64(len(proposed)+len(truth)), s.NDCG/ideal
	return s
}
