package sampler

import "iter"

const (
	// minWide is the fewest tokens that are drawn in batches. The tokens of a
	// batch do not see one another, which would bias a very short text.
	minWide = 1024
	// blockSize is the most tokens in a block: few enough for the rows of their
	// pages to stay in the processor's cache.
	blockSize = 1 << 16
)

// token locates a token's two rows, as offsets into the cells of the tables.
type token struct{ word, page uint32 }

// order is the sequence in which a sweep visits tokens.
//
// The book is cut into blocks of consecutive tokens. Each block is sorted by
// word and cut into one run for each lane, and a batch takes the next token of
// every run. So a word's row is fetched once a block, and the tokens of a batch
// seldom share a word or a page.
type order struct {
	tokens []token // by slot, then padding, since a kernel always reads a full batch
	slots  []int32 // the slot of each token, in reading order
	ends   []int   // where each page ends in slots
	wide   int     // the slots before this one are drawn in full batches

	text   []token // scratch: word and page indexes, in reading order
	starts []int32 // scratch: for sorting by word
}

func (o *order) arrange(pages [][]int32, words, stride int) {
	o.text, o.ends = o.text[:0], o.ends[:0]
	for d, page := range pages {
		for _, w := range page {
			o.text = append(o.text, token{word: uint32(w), page: uint32(d)})
		}
		o.ends = append(o.ends, len(o.text))
	}
	n := len(o.text)
	o.slots = resize(o.slots, n)
	o.tokens = resize(o.tokens, n+lanes)

	o.wide = 0
	if n >= minWide {
		batches, blocks := n/lanes, (n+blockSize-1)/blockSize
		for b := range blocks {
			end := batches * (b + 1) / blocks * lanes
			o.deal(o.wide, end, words)
			o.wide = end
		}
	}
	for i := o.wide; i < n; i++ {
		o.slots[i] = int32(i)
	}
	for i, t := range o.text {
		o.tokens[o.slots[i]] = token{word: t.word * uint32(stride), page: t.page * uint32(stride)}
	}
}

// deal gives out the slots of one block, by a counting sort.
func (o *order) deal(first, end, words int) {
	block := o.text[first:end]
	o.starts = resize(o.starts, words+1)
	for _, t := range block {
		o.starts[t.word+1]++
	}
	for w := range words {
		o.starts[w+1] += o.starts[w]
	}
	run := int32(len(block) / lanes)
	for i, t := range block {
		rank := o.starts[t.word]
		o.starts[t.word]++
		o.slots[first+i] = int32(first) + rank%run*lanes + rank/run
	}
}

// batches yields the bounds of each group of slots that is drawn together.
func (o *order) batches(yield func(first, end int) bool) {
	for first, width := 0, lanes; first < len(o.slots); first += width {
		if first == o.wide {
			width = 1
		}
		if !yield(first, first+width) {
			return
		}
	}
}

// byPage yields each page's index and the slots of its tokens.
func (o *order) byPage() iter.Seq2[int, []int32] {
	return func(yield func(int, []int32) bool) {
		first := 0
		for d, end := range o.ends {
			if !yield(d, o.slots[first:end]) {
				return
			}
			first = end
		}
	}
}
