package pagination

import (
	"math/bits"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

const (
	// longestHead is the length in bytes of the longest running head.
	longestHead = 110
	// mostFigures is how many numbers may stand within one. Citations have more.
	mostFigures = 3
	digits      = "0123456789"
)

// line is a line that might be a running head, taken apart.
type line struct {
	// numbers are those that open or close it: 14 in "14 ADA REIS.".
	numbers []folio
	// words is its letters in lower case, without those numbers.
	words string
	pairs pairSet
	// notice is true of a scanner's watermark.
	notice bool
}

// folio is a page number.
type folio struct {
	value int
	roman bool
}

func (f folio) String() string {
	if f.roman {
		return toRoman(f.value)
	}
	return strconv.Itoa(f.value)
}

// scanningNotice allows for what OCR makes of the faint print of watermarks.
var scanningNotice = regexp.MustCompile(`(?i)^\W*(?:` +
	`.{0,16}d\S?[gq]\S{1,4}[zs]e[dc]l?\s*b[yv]\s*(?:\S{1,12}(?:\s+\S{1,4}){0,2}|the\s+internet\s+archive)?|(?:(?:hosted\s+)?by\s+)?(?:goo[gq]le|\S{1,2}oo[gq]\s?[li][ec])|` +
	`digitized|hosted\s+by|original\s+from|public\s+domain.{0,30}digitized.*|generated\s.*handle\.net.*)\W*$`)

func parseLine(text string) line {
	if len(text) > longestHead {
		return line{}
	}
	fields := strings.Fields(text)
	l := line{notice: len(fields) <= 12 && scanningNotice.MatchString(text)}
	// OCR often parts the digits of a number that stands alone.
	if n, ok := parseFolio(strings.Join(fields, "")); ok && len(fields) <= 3 {
		l.numbers = []folio{n}
		return l
	}
	var words strings.Builder
	figures := 0
	for i, field := range fields {
		if n, ok := parseFolio(field); ok && (i == 0 || i == len(fields)-1) {
			l.numbers = append(l.numbers, n)
			continue
		}
		if strings.ContainsAny(field, digits) {
			figures++
		}
		for _, r := range field {
			if unicode.IsLetter(r) {
				words.WriteRune(unicode.ToLower(r))
			}
		}
	}
	if figures > mostFigures && !l.notice {
		return line{}
	}
	l.words = words.String()
	l.pairs = pairsOf(l.words)
	return l
}

// isNumber reports whether the line is a number and nothing else.
func (l *line) isNumber() bool { return len(l.numbers) > 0 && (l.words == "" || l.words == "page") }

// isSpeck reports whether the line is too slight to be anyone's words, as the
// marks at the edge of a scan and the printer's signatures are.
func (l *line) isSpeck(text string) bool {
	const longest = 12
	return len(text) <= longest && len(l.words) <= 2 || len(text) <= 2*longest && signature.MatchString(text)
}

var signature = regexp.MustCompile(`(?i)^\W*v[o0][li1][-.,]+\s*\S{1,5}(?:\s+\S{1,3}){0,3}\s*$`)

// lookalikes are the letters that OCR reads in place of digits.
var lookalikes = strings.NewReplacer("O", "0", "o", "0", "I", "1", "l", "1", "i", "1", "S", "5", "G", "6")

func parseFolio(s string) (folio, bool) {
	s = strings.Trim(s, "[]()-–—.,*|")
	if s == "" || len(s) > len("lxxxviii") {
		return folio{}, false
	}
	if !strings.ContainsAny(s, digits) {
		value := romanValues[strings.ToLower(s)]
		return folio{value: value, roman: true}, value > 0
	}
	value, err := strconv.Atoi(lookalikes.Replace(s))
	return folio{value: value}, err == nil && 0 < value && value < 10000
}

// romanValues holds the numerals that prefaces run to.
var romanValues = func() map[string]int {
	values := map[string]int{}
	for n := 1; n < 200; n++ {
		values[toRoman(n)] = n
	}
	return values
}()

func toRoman(n int) string {
	tens := [...]string{"", "x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx", "xc"}
	units := [...]string{"", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"}
	return strings.Repeat("c", n/100) + tens[n/10%10] + units[n%10]
}

// pairSet is the pairs of neighbouring letters in a line, a bit for each.
type pairSet [16]uint64

func pairsOf(letters string) (set pairSet) {
	previous := rune(0)
	for _, r := range letters {
		pair := previous%32*32 + r%32
		set[pair/64] |= 1 << (pair % 64)
		previous = r
	}
	return set
}

// likeness is Dice's coefficient of two lines' pairs, from 0 to 1. A misread
// letter costs little of it.
func (l *line) likeness(other *line) float64 {
	shared, total := 0, 0
	for i, a := range l.pairs {
		shared += bits.OnesCount64(a & other.pairs[i])
		total += bits.OnesCount64(a) + bits.OnesCount64(other.pairs[i])
	}
	return 2 * float64(shared) / float64(max(total, 1))
}

// heads is the wording of a book's commonest running heads.
type heads []*line

// commonHeads returns the wordings that several of the lines share.
func commonHeads(lines []*line) heads {
	const fewest, most, shortest = 4, 100, 4
	var common heads
	counts := map[string]int{}
	for _, l := range lines {
		if counts[l.words]++; counts[l.words] == fewest && len(l.words) >= shortest && len(common) < most {
			common = append(common, l)
		}
	}
	return common
}

// include reports whether a line is one of the heads, however garbled.
func (h heads) include(l *line) bool {
	const garbled = 0.6
	for _, head := range h {
		if 2*len(l.words) <= 3*len(head.words)+4 && l.likeness(head) >= garbled {
			return true
		}
	}
	return false
}
