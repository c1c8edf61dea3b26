package pagination

import (
	"slices"
	"strings"

	"github.com/polyshelf/polyshelf/model"
)

const (
	// shortestPage is fewer bytes than a full printed page holds.
	shortestPage = 250
	// fewestPages is how many it takes to show that heads come regularly.
	fewestPages = 6
	// wideGap is how many blank lines OCR leaves between pages, and elsewhere too.
	wideGap = 2
	// mostBlocks bounds the memory spent on a text that is all short paragraphs.
	mostBlocks = 400_000
)

// block is a run of lines between blank ones.
type block struct {
	line       // Its first, if that stands alone.
	start  int // In the text.
	gap    int // Blank lines before it.
	number int // Its page number, if that keeps step with others.
}

// turn is the block at which a page begins.
type turn struct {
	block  int
	number int // Zero if unknown.
}

// recoverPages finds the pages of an OCR text from the running heads, page
// numbers and watermarks between them. It returns nil unless these come as
// evenly as pages do, which the numbers of verses and chapters do not.
func recoverPages(text string) []model.Page {
	if len(text) < fewestPages*shortestPage {
		return nil
	}
	blocks := blocksOf(text)
	if len(blocks) == mostBlocks {
		return nil
	}
	followNumbers(blocks)
	turns := findTurns(blocks)
	usual, even := usualLength(blocks, turns, len(text))
	if !even {
		return nil
	}
	turns = append(turns, turn{block: len(blocks)})
	blocks = append(blocks, block{start: len(text)})
	var pages []model.Page
	previous := turn{}
	for _, next := range turns {
		start := blocks[previous.block].start
		for _, end := range append(missedTurns(blocks, previous, next, usual), blocks[next.block].start) {
			if end > start {
				pages = append(pages, model.Page{Text: text[start:end]})
			}
			start = end
		}
		previous = next
	}
	return pages
}

func blocksOf(text string) []block {
	var blocks []block
	gap := wideGap
	for rest := text; rest != "" && len(blocks) < mostBlocks; {
		start := len(text) - len(rest)
		var first string
		first, rest = nextLine(rest)
		if first = strings.TrimSpace(first); first == "" {
			gap++
			continue
		}
		if gap > 0 {
			b := block{start: start, gap: gap}
			if second, _ := nextLine(rest); strings.TrimSpace(second) == "" || gap >= wideGap {
				b.line = parseLine(first)
			}
			blocks = append(blocks, b)
		}
		gap = 0
	}
	return blocks
}

// findTurns makes one turn of each cluster of heads, numbers and watermarks.
func findTurns(blocks []block) []turn {
	var numbered []*line
	for i := range blocks {
		beside := blocks[max(i-1, 0):min(i+2, len(blocks))]
		if blocks[i].number > 0 || slices.ContainsFunc(beside, func(b block) bool { return b.number > 0 && b.isNumber() }) {
			numbered = append(numbered, &blocks[i].line)
		}
	}
	common := commonHeads(numbered)
	var turns []turn
	for i := range blocks {
		b := &blocks[i]
		if !b.notice && b.number == 0 && !common.include(&b.line) {
			continue
		}
		at := i
		atFoot := b.notice || b.isNumber() && i+1 < len(blocks) && blocks[i+1].gap > b.gap && b.gap < wideGap
		if atFoot {
			at++
		}
		last := len(turns) - 1
		switch {
		case at == len(blocks):
		case last < 0 || b.start-blocks[turns[last].block].start >= shortestPage/2:
			turns = append(turns, turn{block: at})
		case b.notice:
			turns[last] = turn{block: at}
		}
		if b.number > 0 && !atFoot {
			turns[len(turns)-1].number = b.number
		}
	}
	return turns
}

// usualLength returns the median distance between turns, and whether pages of
// about that length make up much of the text.
func usualLength(blocks []block, turns []turn, size int) (usual int, even bool) {
	if len(turns) < fewestPages {
		return 0, false
	}
	lengths := make([]int, len(turns)-1)
	for i := range lengths {
		lengths[i] = blocks[turns[i+1].block].start - blocks[turns[i].block].start
	}
	slices.Sort(lengths)
	usual = lengths[len(lengths)/2]
	count, covered := 0, 0
	for _, length := range lengths {
		if 5*length >= 4*usual && 5*length <= 6*usual {
			count++
			covered += length
		}
	}
	return usual, usual >= shortestPage && usual <= longestPage && 2*count >= len(lengths) && 3*covered >= size
}

// missedTurns returns where the pages without a head begin between two turns,
// such as those that open a chapter. The page numbers say how many there are,
// or else the distance does.
func missedTurns(blocks []block, from, to turn, usual int) []int {
	start, end := blocks[from.block].start, blocks[to.block].start
	pages := (end - start + usual/2) / usual
	if counted := to.number - from.number; from.number > 0 && counted >= max(pages-1, 1) && counted <= pages+1 {
		pages = counted
	}
	var starts []int
	next := from.block + 1
	for ; pages > 1 && next < to.block; pages-- {
		aim := start + (end-start)/pages
		best, least := next, end
		for i := next; i < to.block && blocks[i].start-aim < least; i++ {
			if cost := abs(blocks[i].start-aim) + blocks[i].reluctance()*usual/2; cost < least {
				best, least = i, cost
			}
		}
		start, next = blocks[best].start, best+1
		starts = append(starts, start)
	}
	return starts
}

// reluctance is least for the blocks that look most like the top of a page: a
// short line after a wide gap.
func (b *block) reluctance() int {
	switch {
	case b.gap < wideGap:
		return 3
	case b.words == "" || len(b.words) > longestAside:
		return 1
	}
	return 0
}

func abs(n int) int { return max(n, -n) }
