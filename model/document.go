package model

// Document is a book as a model sees it: the words of each page that are in its
// [Vocabulary].
type Document struct {
	// Words lists the book's distinct words by their vocabulary index, ascending.
	Words []int32
	// Pages holds each page's tokens, as positions in Words.
	Pages [][]int32
}

// Len returns the number of tokens.
func (d *Document) Len() int {
	n := 0
	for _, page := range d.Pages {
		n += len(page)
	}
	return n
}

// Counts returns how often the book uses each word.
func (d *Document) Counts() Vector {
	counts := make(Vector, len(d.Words))
	for i, word := range d.Words {
		counts[i].Index = word
	}
	for _, page := range d.Pages {
		for _, word := range page {
			counts[word].Value++
		}
	}
	return counts
}

// Labels gives every token of a [Document] a topic.
type Labels struct {
	// Topics holds, for each slot, a position in the run's list of topics,
	// [GeneralLanguage] or [OwnTopic]. There are at most 255.
	Topics []int32
	// Pages holds each token's slot.
	Pages [][]uint8
}

// The slots of [Labels] that are no topic of the library's.
const (
	GeneralLanguage = -1
	// OwnTopic marks a topic that the book found for itself.
	OwnTopic = -2
)

// Counts returns, for each slot, how often it was given each word.
func (l *Labels) Counts(d *Document) []Vector {
	// Sorting the slots by word lets every vector grow in order of index.
	ends := make([]int32, len(d.Words))
	total := int32(0)
	for word, e := range d.Counts() {
		ends[word] = total
		total += int32(e.Value)
	}
	slots := make([]uint8, total)
	for p, page := range d.Pages {
		for i, word := range page {
			slots[ends[word]] = l.Pages[p][i]
			ends[word]++
		}
	}
	counts := make([]Vector, len(l.Topics))
	start := int32(0)
	for word, end := range ends {
		for _, slot := range slots[start:end] {
			if v := counts[slot]; len(v) > 0 && v[len(v)-1].Index == d.Words[word] {
				v[len(v)-1].Value++
			} else {
				counts[slot] = append(v, Entry{d.Words[word], 1})
			}
		}
		start = end
	}
	return counts
}

// Sizes returns the number of tokens in each slot.
func (l *Labels) Sizes() []int32 {
	sizes := make([]int32, len(l.Topics))
	for _, page := range l.Pages {
		for _, slot := range page {
			sizes[slot]++
		}
	}
	return sizes
}

// PageSizes returns each slot's tokens on each page, and each page's tokens
// outside General Language.
func (l *Labels) PageSizes() (bySlot [][]int32, sizes []int32) {
	bySlot, sizes = make([][]int32, len(l.Topics)), make([]int32, len(l.Pages))
	for slot := range bySlot {
		bySlot[slot] = make([]int32, len(l.Pages))
	}
	for p, page := range l.Pages {
		for _, slot := range page {
			bySlot[slot][p]++
			if l.Topics[slot] != GeneralLanguage {
				sizes[p]++
			}
		}
	}
	return bySlot, sizes
}

// Shares returns each slot's share of the tokens outside General Language.
func (l *Labels) Shares() []float32 {
	shares, total := make([]float32, len(l.Topics)), float32(0)
	for slot, size := range l.Sizes() {
		if l.Topics[slot] != GeneralLanguage {
			shares[slot] = float32(size)
			total += float32(size)
		}
	}
	for slot := range shares {
		shares[slot] /= max(total, 1)
	}
	return shares
}
