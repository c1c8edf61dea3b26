// Package text cuts pages into words, in any script, and keeps a book's words
// in a compact form, so that training never parses text.
package text

import (
	"iter"
	"unicode"
	"unicode/utf8"
)

// Word is one word of a string s: s[Start:End].
type Word struct {
	Start, End int
	// Joint is what stands between it and the word before.
	Joint Joint
}

// Joint is the kind of gap between two words.
type Joint uint8

// The joints, from the tightest to the loosest.
const (
	Touching   Joint = iota // Nothing, as in scripts without spaces.
	LineHyphen              // A hyphen that ends a line: the two may be one word.
	Hyphen
	Apostrophe
	Space
	Pause    // A comma or the like.
	Sentence // The word may be capitalised only because it comes first.
)

// Words yields the words of s: runs of letters and digits with their combining
// marks. In scripts written without spaces, each ideograph or syllable is a word,
// and so is each run of one kind of kana.
func Words(s string) iter.Seq[Word] {
	return func(yield func(Word) bool) {
		for end := 0; ; {
			start := wordStart(s, end)
			if start == len(s) {
				return
			}
			joint := Sentence
			if end > 0 {
				joint = jointOf(s[end:start])
			}
			end = wordEnd(s, start)
			if !yield(Word{start, end, joint}) {
				return
			}
		}
	}
}

type class uint8

const (
	separator class = iota
	spaced
	mark
	solitary
	hiragana
	katakana
)

const softHyphen = '\u00ad'

func isASCIIWord(c byte) bool { return c|0x20-'a' < 26 || c-'0' < 10 }

func classOf(r rune) class {
	switch {
	case unicode.IsMark(r), r == 'ー':
		return mark
	case !unicode.IsLetter(r) && !unicode.IsDigit(r):
		return separator
	case r < 0x0e00:
		return spaced
	case unicode.Is(unicode.Hiragana, r):
		return hiragana
	case unicode.Is(unicode.Katakana, r):
		return katakana
	case unicode.In(r, unicode.Han, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar):
		return solitary
	}
	return spaced
}

func wordStart(s string, i int) int {
	for i < len(s) {
		if s[i] < utf8.RuneSelf {
			if isASCIIWord(s[i]) {
				break
			}
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(s[i:])
		if c := classOf(r); c != separator && c != mark {
			break
		}
		i += size
	}
	return i
}

func wordEnd(s string, i int) int {
	kind := spaced
	if s[i] >= utf8.RuneSelf {
		r, size := utf8.DecodeRuneInString(s[i:])
		kind = classOf(r)
		i += size
	}
	for i < len(s) {
		if s[i] < utf8.RuneSelf {
			if kind != spaced || !isASCIIWord(s[i]) {
				break
			}
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(s[i:])
		if c := classOf(r); c != mark && (c != kind || kind == solitary) {
			break
		}
		i += size
	}
	return i
}

func jointOf(gap string) Joint {
	switch gap {
	case " ", "\n":
		return Space
	case "":
		return Touching
	case "-", "‐":
		return Hyphen
	case "'", "’":
		return Apostrophe
	}
	joint, lines, hyphenated := Space, 0, false
	for i, r := range gap {
		switch r {
		case ' ', '\t', '\r', '\u00a0', '_':
		case '\n':
			lines++
		case '.', '!', '?', ':', '"', '“', '‘', '«', '。':
			return Sentence
		case '-', '‐', '¬', '⸗', softHyphen:
			if i == 0 {
				hyphenated = true
				continue
			}
			joint = Pause
		default:
			joint = Pause
		}
	}
	switch {
	case hyphenated && joint == Space && (lines > 0 || gap == string(softHyphen)):
		return LineHyphen
	case lines > 1:
		return Sentence
	case hyphenated:
		return Pause
	}
	return joint
}
