package marc

import (
	"regexp"
	"strconv"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

const (
	escapeByte = 0x1b
	// superscriptAlef is the one mark that MARC-8 writes after its letter.
	superscriptAlef = '\u0670'
)

var (
	// characterReference spells a character that MARC-8 lacks. One system ends it with "%x;".
	characterReference = regexp.MustCompile(`^&#x([0-9A-Fa-f]{2,6})(?:%x)?;`)
	// controls are the codes from 0x80 to 0x9F that have a meaning.
	controls = map[byte]rune{0x88: '\u0098', 0x89: '\u009c', 0x8d: '\u200d', 0x8e: '\u200c'}
)

// marc8Decoder holds the state of one value's conversion.
type marc8Decoder struct {
	sets  [2]byte // For bytes without and with their high bit.
	out   []rune
	marks []rune // MARC-8 writes them before their letter.
	// lost says what was replaced by U+FFFD, if anything.
	lost string
}

// fromMARC8 converts a value to composed Unicode, and names what it could not convert.
func fromMARC8(b []byte) (value, lost string) {
	d := marc8Decoder{sets: [2]byte{basicLatin, extendedLatin}}
	for len(b) > 0 {
		b = b[d.step(b):]
	}
	return norm.NFC.String(string(append(d.out, d.marks...))), d.lost
}

// step converts the first character or escape of b, and returns its length.
func (d *marc8Decoder) step(b []byte) int {
	name, code := d.sets[b[0]>>7], b[0]&0x7f
	switch {
	case b[0] == escapeByte:
		return d.selectSet(b)
	case b[0] <= ' ':
		d.letter(rune(b[0]))
	case controls[b[0]] != 0:
		d.out = append(d.out, controls[b[0]])
	case name == eastAsian:
		d.lost = "East Asian MARC-8 characters"
		d.letter(utf8.RuneError)
		return min(3, len(b))
	case b[0] == '&' && characterReference.Match(b):
		match := characterReference.FindSubmatch(b)
		r, _ := strconv.ParseInt(string(match[1]), 16, 32) // Six digits always fit.
		d.letter(rune(r))
		return len(match[0])
	default:
		d.character(charsets()[name], code)
	}
	return 1
}

func (d *marc8Decoder) character(set *charset, code byte) {
	switch {
	case set == nil || set[code] == 0:
		d.lost = "bytes that are not MARC-8"
		d.letter(utf8.RuneError)
	case set[code] == secondHalf:
	case unicode.IsMark(set[code]) && set[code] != superscriptAlef:
		d.marks = append(d.marks, set[code])
	default:
		d.letter(set[code])
	}
}

func (d *marc8Decoder) letter(r rune) {
	d.out = append(append(d.out, r), d.marks...)
	d.marks = d.marks[:0]
}

// selectSet obeys the escape that opens b, and returns its length. An escape
// says which half of the byte range it is for, and ends with the set's name.
func (d *marc8Decoder) selectSet(b []byte) int {
	half := 0
	for i := 1; i < len(b); i++ {
		switch b[i] {
		case ')', '-':
			half = 1
		case '(', ',', '$', '!':
		case 's':
			d.sets[half] = basicLatin
			return i + 1
		default:
			d.sets[half] = b[i]
			return i + 1
		}
	}
	return len(b)
}
