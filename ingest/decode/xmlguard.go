package decode

import (
	"io"

	"github.com/polyshelf/polyshelf/model"
)

// MaxDepth is how deeply the elements of a document may nest.
const MaxDepth = 500

const (
	maxTagLength    = 4 << 20
	maxEntityLength = 16 << 10
	// maxExpansion bounds the text that entities may add to a document.
	maxExpansion = 64 << 20
)

var (
	errTooDeep  = model.Errorf(model.ErrTooLarge, "elements are nested more than %d deep", MaxDepth)
	errLongTag  = model.Errorf(model.ErrTooLarge, "one of its tags is longer than %d MB", maxTagLength>>20)
	errExpanded = model.Errorf(model.ErrTooLarge, "its XML entities expand without end")
)

// xmlGuard watches a document on its way to the decoder, which has no limits of
// its own. It works on bytes because a decoder fed with tokens cannot keep a
// record's inner XML.
type xmlGuard struct {
	r             io.Reader
	longestEntity int

	state     xmlState
	recent    uint32 // The last four bytes.
	quote     byte   // What closes the present attribute value.
	depth     int
	run       int // Bytes since the last tag began.
	expansion int // An upper bound: every reference counts as the longest.
}

type xmlState uint8

const (
	inText xmlState = iota
	afterBracket
	inStartTag
	inValue
	inDeclaration
	inComment
	inCDATA
)

func (g *xmlGuard) Read(p []byte) (int, error) {
	if g.longestEntity > maxEntityLength {
		return 0, errExpanded
	}
	n, err := g.r.Read(p)
	for i, b := range p[:n] {
		switch {
		case b == '&':
			g.expansion += g.longestEntity
		case b < ' ' && b != '\n' && b != '\r' && b != '\t':
			p[i] = ' '
		}
		g.step(b)
		if g.depth > MaxDepth {
			return i, errTooDeep
		}
	}
	if g.run += n; g.run > MaxText {
		return 0, ErrTooLong
	}
	if g.run > maxTagLength && (g.state == inStartTag || g.state == inValue) {
		return 0, errLongTag
	}
	if g.expansion > maxExpansion {
		return 0, errExpanded
	}
	return n, err
}

// step follows the markup just far enough to count open elements.
func (g *xmlGuard) step(b byte) {
	g.recent = g.recent<<8 | uint32(b)
	switch g.state {
	case inText:
		if b == '<' {
			g.state, g.run = afterBracket, 0
		}
	case afterBracket:
		g.open(b)
	case inStartTag:
		g.stepInTag(b)
	case inValue:
		if b == g.quote {
			g.state = inStartTag
		}
	case inDeclaration:
		g.stepInDeclaration(b)
	case inComment:
		if g.endsWith('-', '-', '>') {
			g.state = inText
		}
	case inCDATA:
		if g.endsWith(']', ']', '>') {
			g.state = inText
		}
	}
}

func (g *xmlGuard) open(b byte) {
	switch b {
	case '/':
		g.state, g.depth = inText, max(g.depth-1, 0)
	case '?':
		g.state = inText
	case '!':
		g.state = inDeclaration
	default:
		g.state = inStartTag
		g.depth++
	}
}

func (g *xmlGuard) stepInTag(b byte) {
	switch b {
	case '"', '\'':
		g.state, g.quote = inValue, b
	case '>':
		g.state = inText
		if byte(g.recent>>8) == '/' {
			g.depth--
		}
	}
}

func (g *xmlGuard) stepInDeclaration(b byte) {
	switch {
	case g.endsWith('!', '-', '-'):
		g.state = inComment
	case g.endsWith('<', '!', '['):
		g.state = inCDATA
	case b == '>':
		g.state = inText
	}
}

func (g *xmlGuard) endsWith(a, b, c uint32) bool { return g.recent&0xffffff == a<<16|b<<8|c }
