package typeset

import (
	"strings"
	"unicode/utf8"
)

// Excerpt returns about size bytes of flowing text from where the marks are
// thickest. It begins and ends with a sentence if it can, and else with an ellipsis.
func (t Text) Excerpt(size int) []Run {
	const ellipsis = "…"
	start, opensSentence := t.opening(t.thickest(size), size/3)
	// Near the end of the page, there is room for the sentence before.
	if spare := size - (len(t.Body) - start); spare > 0 && start > 0 {
		if earlier, sentence := t.opening(start-1, spare); sentence {
			start, opensSentence = earlier, true
		}
	}
	end, closesSentence := t.closing(start, size)
	var runs []Run
	if !opensSentence {
		runs = append(runs, Run{Text: ellipsis})
	}
	runs = append(runs, t.runs(Span{Start: start, End: end}, Prose)...)
	if !closesSentence {
		runs = append(runs, Run{Text: ellipsis})
	}
	return runs
}

// thickest returns the start of the stretch with the most different marked words.
// Counting each once passes over tables and indexes, which repeat a few.
func (t Text) thickest(size int) int {
	best, most := 0, 0
	inside := make(map[string]int)
	word := func(s Span) string { return t.Body[s.Start:s.End] }
	last := 0
	for first, mark := range t.Marks {
		for ; last < len(t.Marks) && (last <= first || t.Marks[last].End-mark.Start <= 2*size/3); last++ {
			inside[word(t.Marks[last])]++
		}
		if len(inside) > most {
			best, most = mark.Start, len(inside)
		}
		inside[word(mark)]--
		if inside[word(mark)] == 0 {
			delete(inside, word(mark))
		}
	}
	return best
}

// opening looks back from a position, as far as reach, for the start of a sentence.
func (t Text) opening(at, reach int) (start int, sentence bool) {
	start = at
	for i := at; i > 0 && i > at-reach; i-- {
		if isSpace(t.Body[i-1]) && !isSpace(t.Body[i]) {
			start = i
			if t.sentenceEndsAt(len(strings.TrimRight(t.Body[:i], spaces))) {
				return start, true
			}
		}
	}
	if at <= reach {
		return 0, opensWithCapital(strings.TrimSpace(t.Body))
	}
	return start, false
}

// closing looks back from start+size for the end of a sentence, or else of a word.
func (t Text) closing(start, size int) (end int, sentence bool) {
	if start+size >= len(t.Body) {
		end = max(start, len(strings.TrimRight(t.Body, spaces)))
		return end, t.sentenceEndsAt(end)
	}
	word := 0
	for i := start + size; i > start+3*size/4; i-- {
		if isSpace(t.Body[i]) && !isSpace(t.Body[i-1]) {
			if t.sentenceEndsAt(i) {
				return i, true
			}
			word = max(word, i)
		}
	}
	if word > 0 {
		return word, false
	}
	for end = start + size; end > start && !utf8.RuneStart(t.Body[end]); {
		end--
	}
	return end, false
}

const spaces = " \t\r\n"

func isSpace(c byte) bool { return strings.IndexByte(spaces, c) >= 0 }

// sentenceEndsAt takes a stop after a very short word for an abbreviation's.
func (t Text) sentenceEndsAt(i int) bool {
	before := strings.TrimRight(t.Body[:i], `"'”’)_`)
	word := before[strings.LastIndexAny(before, spaces)+1:]
	abbreviated := len(word) <= len("Capt.") && opensWithCapital(word)
	return strings.HasPrefix(t.Body[i:], "\n\n") || word != "" && strings.ContainsAny(word[len(word)-1:], ".?!") && !abbreviated
}
