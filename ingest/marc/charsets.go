package marc

import (
	"sync"
	"unicode"
)

// charset maps the low seven bits of a MARC-8 byte to a character, or to zero.
type charset [128]rune

// The sets that need naming, by the last byte of the escape that selects them.
const (
	basicLatin    = 'B'
	extendedLatin = 'E'
	eastAsian     = '1'
)

// secondHalf stands for the closing half of a tie or double tilde, which
// Unicode writes as one mark.
const secondHalf = '\uffff'

// charsetRuns gives each set as runs of consecutive codes, after the Library of
// Congress's MARC 21 code tables. Punctuation that a set leaves out is as in ASCII.
var charsetRuns = map[byte]map[byte]string{
	basicLatin: {},
	extendedLatin: {
		0x21: "ŁØĐÞÆŒʹ·♭®±ƠƯʼ", 0x30: "ʻłøđþæœʺı£ð", 0x3c: "ơư", 0x40: "°ℓ℗©♯¿¡ß€",
		0x60: "\u0309\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030c\u030a\u0361\uffff\u0315\u030b\u0310",
		0x70: "\u0327\u0328\u0323\u0324\u0325\u0333\u0332\u0326\u031c\u032e\u0360\uffff", 0x7e: "\u0313",
	},
	'g': { // Greek symbols
		0x61: "αβγ",
	},
	'b': { // Subscripts
		0x28: "₍₎", 0x2b: "₊", 0x2d: "₋", 0x30: "₀₁₂₃₄₅₆₇₈₉",
	},
	'p': { // Superscripts
		0x28: "⁽⁾", 0x2b: "⁺", 0x2d: "⁻", 0x30: "⁰¹²³⁴⁵⁶⁷⁸⁹",
	},
	'2': { // Hebrew
		0x22: "\u05f4", 0x27: "\u05f3", 0x2d: "\u05be",
		0x40: "\u05b7\u05b8\u05b6\u05b5\u05b4\u05b9\u05bb\u05b0\u05b2\u05b3\u05b1\u05bc\u05bf\u05c1\ufb1e",
		0x60: "\u05d0\u05d1\u05d2\u05d3\u05d4\u05d5\u05d6\u05d7\u05d8\u05d9\u05da\u05db\u05dc\u05dd\u05de\u05df",
		0x70: "\u05e0\u05e1\u05e2\u05e3\u05e4\u05e5\u05e6\u05e7\u05e8\u05e9\u05ea\u05f0\u05f1\u05f2",
	},
	'N': { // Basic Cyrillic
		0x40: "юабцдефгхийклмнопярстужвьызшэщчъЮАБЦДЕФГХИЙКЛМНОПЯРСТУЖВЬЫЗШЭЩЧ",
	},
	'Q': { // Extended Cyrillic
		0x40: "ґђѓєёѕіїјљњћќўџ", 0x50: "ѣѳѵѫ", 0x60: "ҐЂЃЄЁЅІЇЈЉЊЋЌЎЏЪѢѲѴѪ",
	},
	'3': { // Basic Arabic
		0x25: "٪", 0x2a: "\u066d", 0x2c: "،", 0x30: "\u0660\u0661\u0662\u0663\u0664\u0665\u0666\u0667\u0668\u0669",
		0x3b: "\u061b", 0x3f: "\u061f",
		0x41: "\u0621\u0622\u0623\u0624\u0625\u0626\u0627\u0628\u0629\u062a\u062b\u062c\u062d\u062e\u062f\u0630",
		0x51: "\u0631\u0632\u0633\u0634\u0635\u0636\u0637\u0638\u0639\u063a",
		0x60: "\u0640\u0641\u0642\u0643\u0644\u0645\u0646\u0647\u0648\u0649\u064a\u064b\u064c\u064d\u064e\u064f",
		0x70: "\u0650\u0651\u0652\u0671\u0670", 0x78: "\u066c”“",
	},
	'4': { // Extended Arabic
		0x21: "\u06fd\u0672\u0673\u0679\u067a\u067b\u067c\u067d\u067e\u067f\u0680\u0681\u0682\u0683\u0684\u0685",
		0x31: "\u0686\u06bf\u0687\u0688\u0689\u068a\u068b\u068c\u068d\u068e\u068f\u0690\u0691\u0692\u0693\u0694",
		0x41: "\u0695\u0696\u0697\u0698\u0699\u069a\u069b\u069c\u06fa\u069d\u069e\u06fb\u069f\u06a0\u06fc\u06a1",
		0x51: "\u06a2\u06a3\u06a4\u06a5\u06a6\u06a7\u06a8\u06a9\u06aa\u06ab\u06ac\u06ad\u06ae\u06af\u06b0\u06b1",
		0x61: "\u06b2\u06b3\u06b4\u06b5\u06b6\u06b7\u06b8\u06ba\u06bb\u06bc\u06bd\u06b9\u06be\u06c0\u06c4\u06c5",
		0x71: "\u06c6\u06ca\u06cb\u06cd\u06ce\u06d0\u06d2\u06d3", 0x7d: "\u0306\u030c",
	},
	'S': { // Greek
		0x21: "\u0300\u0301\u0308\u0342\u0313\u0314\u0345", 0x30: "«»“”\u0374͵", 0x3b: "\u0387", 0x3f: "\u037e",
		0x41: "ΑΒ", 0x44: "ΓΔΕϚϜΖΗΘΙΚΛΜΝΞΟΠϞΡΣ", 0x58: "ΤΥΦΧΨΩϠ", 0x61: "αβϐγδεϛϝζηθικλμνξοπϟρσςτυφχψωϡ",
	},
}

var charsets = sync.OnceValue(func() map[byte]*charset {
	sets := map[byte]*charset{}
	for name, runs := range charsetRuns {
		set := new(charset)
		for code := '!'; code <= '~'; code++ {
			if name == basicLatin || name != extendedLatin && !unicode.IsLetter(code) {
				set[code] = code
			}
		}
		for first, run := range runs {
			copy(set[first:], []rune(run))
		}
		sets[name] = set
	}
	return sets
})
