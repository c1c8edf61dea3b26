package vocabulary

import (
	"math"

	"github.com/polyshelf/polyshelf/model/text"
)

// Usage counts the ways in which a library uses a word. It stands in for a
// part-of-speech tagger and a recogniser of names.
type Usage struct {
	Count, Books int32
	// Inner counts the uses that neither open a sentence nor are all in capitals,
	// and Capitalised those of them that begin with one.
	Inner, Capitalised int32
	// Shouted counts the uses in capitals, as in chapter titles.
	Shouted int32
	// Determined, Located and Titled count the uses after a word such as "the",
	// "in" and "General".
	Determined, Located, Titled int32
	// Closing counts the uses before punctuation or a function word.
	Closing int32
	// Framed counts the uses that are both determined and closing, as only a noun can
	// be: "the canal,".
	Framed int32
}

func (u *Usage) add(v Usage) {
	u.Count += v.Count
	u.Books += v.Books
	u.Inner += v.Inner
	u.Capitalised += v.Capitalised
	u.Shouted += v.Shouted
	u.Determined += v.Determined
	u.Located += v.Located
	u.Titled += v.Titled
	u.Closing += v.Closing
	u.Framed += v.Framed
}

// Proper is the share of the word's uses as a proper name.
func (u Usage) Proper() float64 { return float64(u.Capitalised) / (float64(u.Inner) + 0.5) }

// Rate is a count's share of all the word's uses, shrunk a little towards zero.
func (u Usage) Rate(count int32) float64 { return float64(count) / (float64(u.Count) + 1) }

// Prominence is how often the word stands in capitals, as a chapter's subject does,
// on a scale from 0 to about 0.3.
func (u Usage) Prominence() float64 { return math.Sqrt(min(0.1, u.Rate(u.Shouted))) }

// cue is what a word says of the word after it.
type cue uint8

const (
	noCue cue = iota
	determiner
	locative
	honorific
)

var cues = func() map[string]cue {
	all := make(map[string]cue)
	for kind, words := range map[cue]string{
		determiner: "the a an of its their his our le la les l un une du des der die das den dem ein eine el los las il",
		locative:   "in at near from towards toward throughout en à nach",
		honorific:  "mr mrs miss dr sir lord lady general gen colonel col captain major president king queen professor says said m herr",
	} {
		for word := range NewSet(words) {
			all[word] = kind
		}
	}
	return all
}()

// observe counts one use of a word of the given shape.
func (u *Usage) observe(shape shape, joint text.Joint, before cue, closing bool) {
	u.Count++
	switch {
	case shape == upper:
		u.Shouted++
	case joint != text.Sentence || before == honorific:
		u.Inner++
		if shape == capitalised {
			u.Capitalised++
		}
	}
	switch {
	case before == honorific && shape == capitalised:
		u.Titled++
	case joint != text.Space:
	case before == determiner:
		u.Determined++
		if closing {
			u.Framed++
		}
	case before == locative:
		u.Located++
	}
	if closing {
		u.Closing++
	}
}
