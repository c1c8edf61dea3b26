package text

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// oldSpelling mends what compatibility normalisation leaves: the small e that
// old German printers set above a vowel.
var oldSpelling = strings.NewReplacer("\u0364", "\u0308")

// Normalise gives a word its modern, composed spelling and keeps its case. Long
// s and typographic ligatures become plain letters.
func Normalise(word string) string {
	if isASCII(word) {
		return word
	}
	return norm.NFKC.String(oldSpelling.Replace(word))
}

// Fold is [Normalise] in lower case. It is the spelling that models count.
func Fold(word string) string { return strings.ToLower(Normalise(word)) }

// plainLetters spells out the letters that have no decomposition.
var plainLetters = strings.NewReplacer(
	"æ", "ae", "œ", "oe", "ß", "ss", "ø", "o", "ł", "l", "đ", "d", "ð", "d", "þ", "th", "ı", "i", "ς", "σ", "ʻ", "", "ʼ", "", "ʹ", "")

// Plain is [Fold] without accents, as readers often type. It keeps the marks of
// scripts in which they are vowels.
func Plain(s string) string {
	s = Fold(s)
	if isASCII(s) {
		return s
	}
	bare := strings.Map(func(r rune) rune {
		if unicode.Is(accents, r) && unicode.IsMark(r) {
			return -1
		}
		return r
	}, norm.NFD.String(s))
	return norm.NFC.String(plainLetters.Replace(bare))
}

// accents covers the combining diacritics, the optional points of Hebrew and
// Arabic, and the ligature halves of romanised catalogue records.
var accents = &unicode.RangeTable{R16: []unicode.Range16{
	{Lo: 0x0300, Hi: 0x036f, Stride: 1},
	{Lo: 0x0591, Hi: 0x05c7, Stride: 1},
	{Lo: 0x064b, Hi: 0x065f, Stride: 1},
	{Lo: 0xfe20, Hi: 0xfe2f, Stride: 1},
}}

// Slug reduces s to its plain words joined by hyphens.
func Slug(s string) string {
	s = Plain(s)
	var words []string
	for w := range Words(s) {
		words = append(words, s[w.Start:w.End])
	}
	return strings.Join(words, "-")
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}
