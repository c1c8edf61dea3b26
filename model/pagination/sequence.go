package pagination

import (
	"cmp"
	"regexp"
	"slices"
)

const (
	// longestStep is how far a run of page numbers may jump over misread ones.
	longestStep = 6
	// shortestRun is how many numbers in step are no accident.
	shortestRun = 3
	// densestPage is the most bytes on a page whose number is to be followed.
	densestPage = 10 << 10
	// mostRivals bounds the places that are tried for one number.
	mostRivals = 8
)

// division matches the words of headings that are numbered in order too.
var division = regexp.MustCompile(`^(?:chap|chapter|chapitre|kapitel|section|sect?|art|article|letter|lesson|sonnet|psalm|no|fig|figure|plate|table|part|book|canto|scene|act)$`)

// link is a number in a block, and the best run of numbers that ends there.
type link struct {
	block    int
	value    int
	weight   int
	previous *link
}

// followNumbers picks out the page numbers from the other numbers that open and
// close short lines. It takes the longest runs of rising numbers, a page or more
// apart, that do not overlap.
func followNumbers(blocks []block) {
	links := linkNumbers(blocks)
	slices.SortStableFunc(links, func(a, b *link) int { return cmp.Compare(b.weight, a.weight) })
	taken := make([]bool, len(blocks))
	for _, last := range links {
		var run []*link
		for l := last; l != nil && !taken[l.block]; l = l.previous {
			if len(run) > 0 && slices.Contains(taken[l.block:run[len(run)-1].block], true) {
				break
			}
			run = append(run, l)
		}
		if len(run) < shortestRun {
			continue
		}
		for _, l := range run {
			blocks[l.block].number = l.value
		}
		for i := run[len(run)-1].block; i <= last.block; i++ {
			taken[i] = true
		}
	}
}

func linkNumbers(blocks []block) []*link {
	var links []*link
	byNumber := map[folio][]*link{}
	for i := range blocks {
		b := &blocks[i]
		for _, n := range b.numbers {
			// Roman numerals alone on a line more often number chapters and poems.
			if n.roman && b.isNumber() || division.MatchString(b.words) {
				continue
			}
			l := &link{block: i, value: n.value}
			for step := 1; step <= longestStep; step++ {
				rivals := byNumber[folio{n.value - step, n.roman}]
				for _, before := range rivals[max(len(rivals)-mostRivals, 0):] {
					distance := (b.start - blocks[before.block].start) / step
					if shortestPage <= distance && distance <= densestPage && before.weight-step >= l.weight {
						l.weight, l.previous = before.weight-step, before
					}
				}
			}
			l.weight += b.evidence()
			links = append(links, l)
			byNumber[n] = append(byNumber[n], l)
		}
	}
	return links
}

// evidence is what a block adds to a run, from which each step takes one.
func (b *block) evidence() int {
	if b.gap >= wideGap {
		return longestStep
	}
	return longestStep / 2
}
