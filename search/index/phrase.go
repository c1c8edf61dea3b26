package index

import (
	"cmp"
	"slices"
)

// phrase finds where a pattern's words stand together, a document at a time.
type phrase struct {
	// cursors has one for each word, which a repeated word shares.
	cursors []*cursor
	// rarest numbers the words, from the least used to the most.
	rarest []int

	spare   []*cursor
	anchors []position
	runs    []run
}

// open starts on a pattern, whose words have so many uses in the segment.
func (p *phrase) open(segment part, pattern pattern, uses []int) error {
	p.cursors, p.rarest = p.cursors[:0], p.rarest[:0]
	for i, word := range pattern.words {
		if i == len(p.spare) {
			p.spare = append(p.spare, new(cursor))
		}
		first := slices.Index(pattern.words, word)
		p.cursors, p.rarest = append(p.cursors, p.spare[first]), append(p.rarest, i)
		if err := p.cursors[i].open(segment, pattern.field.String(), word); err != nil {
			return err
		}
	}
	slices.SortFunc(p.rarest, func(i, j int) int { return cmp.Compare(uses[i], uses[j]) })
	return nil
}

// runsIn returns the phrase's occurrences in a document that has all its words. They
// are valid until the next call, which must be for a later document.
func (p *phrase) runsIn(document uint64) ([]run, error) {
	if possible, err := p.possibleIn(document); !possible {
		return nil, err
	}
	for i, c := range p.cursors {
		positions, err := c.positionsIn(document)
		if err != nil {
			return nil, err
		}
		if i == 0 {
			p.runs = begin(p.runs[:0], positions)
		} else if p.runs = extend(p.runs, positions); len(p.runs) == 0 {
			break
		}
	}
	return p.runs, nil
}

// possibleIn reports whether all but the commonest word stand near enough to the rarest.
// Most documents fail early, and so "the" and "of" are seldom read.
func (p *phrase) possibleIn(document uint64) (bool, error) {
	for n, word := range p.rarest[:len(p.rarest)-1] {
		positions, err := p.cursors[word].positionsIn(document)
		if n == 0 {
			p.anchors = append(p.anchors[:0], positions...)
		} else {
			p.anchors = accompanied(p.anchors, positions, word-p.rarest[0])
		}
		if len(p.anchors) == 0 || err != nil {
			return false, err
		}
	}
	return true, nil
}

// accompanied keeps the anchors that may have one of the others so many words after them.
// Any word may be split, and take two numbers.
func accompanied(anchors, others []position, distance int) []position {
	least, most := min(distance, 2*distance), max(distance, 2*distance)
	return slices.DeleteFunc(anchors, func(anchor position) bool {
		for len(others) > 0 && others[0].word() < anchor.word()+least {
			others = others[1:]
		}
		return len(others) == 0 || others[0].word() > anchor.word()+most
	})
}

// run is the words from number first up to, but not including, number next.
type run struct{ first, next int }

func begin(runs []run, positions []position) []run {
	for _, p := range positions {
		if n := len(runs); n > 0 && runs[n-1].first == p.word() {
			runs = runs[:n-1] // A split word has the same stem as its first half.
		}
		runs = append(runs, run{p.word(), p.next()})
	}
	return runs
}

// extend keeps the runs that one of the positions continues.
func extend(runs []run, positions []position) []run {
	kept := runs[:0]
	for _, r := range runs {
		for len(positions) > 0 && positions[0].word() < r.next {
			positions = positions[1:]
		}
		if len(positions) > 0 && positions[0].word() == r.next {
			kept = append(kept, run{r.first, positions[0].next()})
		}
	}
	return kept
}
