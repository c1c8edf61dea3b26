package classifier

import (
	"slices"

	"github.com/polyshelf/polyshelf/model"
)

const (
	// A long text is decoded in passages of at least this many tokens.
	passageTokens = 200
	// mostSlots is the most topics that a text keeps.
	mostSlots = 200
)

// Labeller gives whole texts their topics. It is safe for concurrent use.
type Labeller struct {
	*Classifier
	emphasis Emphasis
}

// NewLabeller returns the labeller of a lexicon's topics, with the library's language as
// a whole for General Language.
func NewLabeller(lexicon *model.Lexicon) *Labeller {
	topics, general := make([]model.Vector, len(lexicon.DCMs)), make([]float32, len(lexicon.Vocabulary.Words))
	for t, dcm := range lexicon.DCMs {
		topics[t] = dcm.Mean
	}
	for word := range general {
		general[word] = float32(lexicon.Vocabulary.Frequency(int32(word)))
	}
	return &Labeller{New(topics, general), NewEmphasis(&lexicon.Vocabulary)}
}

// Label decodes each passage of a text, and gives each token the state that most
// probably wrote it.
func (l *Labeller) Label(d *model.Document) model.Labels {
	var sums, uses model.Accumulator
	passages := Passages(d, passageTokens)
	examples := make([]Example, len(passages))
	for i, pages := range passages {
		counts := l.emphasis.Weigh(pages.counts(d, &sums))
		examples[i] = Example{counts, l.Decode(counts, &sums)}
		for _, t := range examples[i].Topics {
			uses.Add(t, 1)
		}
	}
	labels := model.Labels{Topics: []int32{model.GeneralLanguage}, Pages: make([][]uint8, len(d.Pages))}
	slots := make(map[int32]uint8)
	for _, e := range uses.TakeTop(mostSlots) {
		slots[e.Index], labels.Topics = uint8(len(labels.Topics)), append(labels.Topics, e.Index)
	}
	slotOfWord := make([]uint8, len(d.Words))
	for i, example := range examples {
		example.Topics = slices.DeleteFunc(example.Topics, func(t int32) bool { return slots[t] == 0 })
		word := 0
		for position, t := range l.writers(example) {
			for d.Words[word] != example.Counts[position].Index {
				word++
			}
			slotOfWord[word] = slots[t]
		}
		for p := passages[i].First; p < passages[i].End; p++ {
			labels.Pages[p] = make([]uint8, len(d.Pages[p]))
			for token, word := range d.Pages[p] {
				labels.Pages[p][token] = slotOfWord[word]
			}
		}
	}
	return labels
}

// writers returns the likeliest state for each of an example's words.
func (c *Classifier) writers(example Example) []int32 {
	states := slices.Repeat([]int32{model.GeneralLanguage}, len(example.Counts))
	best := slices.Repeat([]float32{1}, len(example.Counts))
	for _, t := range example.Topics {
		for _, e := range meet(example.Counts, c.odds[t]) {
			if e.Value > best[e.Index] {
				states[e.Index], best[e.Index] = t, e.Value
			}
		}
	}
	return states
}

// Span is a run of a document's pages, from First up to but not including End.
type Span struct{ First, End int }

// Passages cuts a document into runs of whole pages with at least so many tokens each,
// unless it has fewer in all.
func Passages(d *model.Document, tokens int) []Span {
	var spans []Span
	first, filled, left := 0, 0, d.Len()
	for p, page := range d.Pages {
		filled, left = filled+len(page), left-len(page)
		if filled >= tokens && left >= tokens || p+1 == len(d.Pages) {
			spans, first, filled = append(spans, Span{first, p + 1}), p+1, 0
		}
	}
	return spans
}

// counts returns how often the pages use each word. It works in the caller's sums.
func (s Span) counts(d *model.Document, sums *model.Accumulator) model.Vector {
	for _, page := range d.Pages[s.First:s.End] {
		for _, word := range page {
			sums.Add(d.Words[word], 1)
		}
	}
	return sums.Take()
}
