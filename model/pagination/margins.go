package pagination

import (
	"slices"
	"strings"

	"github.com/polyshelf/polyshelf/model"
)

const (
	// marginLines is how many lines at either end of a page may be in its margin.
	marginLines = 5
	// nearby is how many pages on either side are searched for a line's repeats.
	nearby = 4
	// alike is the likeness of two readings of one line.
	alike = 0.75
	// longestAside is the length of a side note that OCR may put among the heads.
	longestAside = 20
)

// edgeLine is a line near the top or the bottom of a page.
type edgeLine struct {
	line
	text string
	// reach is the length of the margin if this is its innermost line.
	reach int
}

// edge is the lines at one end of a page, from the outside in.
type edge []edgeLine

// markMargins sets each page's Head and Foot, and the labels that are missing.
func markMargins(pages []model.Page) {
	tops, bottoms := make([]edge, len(pages)), make([]edge, len(pages))
	for i, page := range pages {
		tops[i], bottoms[i] = edgesOf(page.Text)
	}
	numberPages(pages, tops, bottoms)
	ordinary := ordinaryLines(pages, tops, bottoms)
	top, bottom := newMargin(tops, ordinary), newMargin(bottoms, ordinary)
	size, body := 0, 0
	for i := range pages {
		page := &pages[i]
		page.Head = top.length(i, page.Label)
		page.Foot = min(bottom.length(i, page.Label), len(page.Text)-page.Head)
		size, body = size+len(page.Text), body+len(page.Body())
	}
	markShoulders(pages)
	// Where most of a book repeats from page to page, as forms do, the repeats
	// are its text. Only a scanner's watermarks are not.
	if 2*body < size && !slices.ContainsFunc(slices.Concat(bottoms...), func(l edgeLine) bool { return l.notice }) {
		for i := range pages {
			pages[i].Head, pages[i].Foot = 0, 0
		}
	}
}

func edgesOf(text string) (top, bottom edge) {
	for rest := text; rest != "" && len(top) < marginLines; {
		first, after, _ := strings.Cut(rest, "\n")
		rest = strings.TrimLeft(after, "\n")
		top = append(top, newEdgeLine(first, len(text)-len(rest)))
	}
	for rest := text; rest != "" && len(bottom) < marginLines; {
		start := strings.LastIndexByte(rest, '\n') + 1
		last := rest[start:]
		rest = strings.TrimRight(rest[:start], "\n")
		bottom = append(bottom, newEdgeLine(last, len(text)-len(rest)))
	}
	return top, bottom
}

func newEdgeLine(text string, reach int) edgeLine {
	text = strings.TrimSpace(text)
	return edgeLine{line: parseLine(text), text: text, reach: reach}
}

// ordinaryLines finds the lines that recur at the edges of pages only because
// they recur everywhere, like the names of the speakers in a play.
func ordinaryLines(pages []model.Page, tops, bottoms []edge) map[string]bool {
	atEdges, anywhere := map[string]int{}, map[string]int{}
	for i := range pages {
		for _, l := range slices.Concat(tops[i], bottoms[i]) {
			atEdges[l.text]++
		}
	}
	for i, page := range pages {
		if len(tops[i]) < marginLines {
			continue
		}
		end := len(page.Text) - bottoms[i][marginLines-1].reach
		for text := range strings.Lines(page.Text[min(tops[i][marginLines-1].reach, end):end]) {
			if text = strings.TrimSpace(text); atEdges[text] > 0 {
				anywhere[text]++
			}
		}
	}
	ordinary := map[string]bool{}
	for text, within := range anywhere {
		ordinary[text] = 2*within >= atEdges[text]
	}
	return ordinary
}

// margin is the same edge of all a book's pages.
type margin struct {
	edges    []edge
	ordinary map[string]bool
	common   heads
}

func newMargin(edges []edge, ordinary map[string]bool) *margin {
	m := &margin{edges: edges, ordinary: ordinary}
	var repeated []*line
	for page, e := range edges {
		for i := range e {
			if m.recurs(page, &e[i]) {
				repeated = append(repeated, &e[i].line)
			}
		}
	}
	m.common = commonHeads(repeated)
	return m
}

// recurs reports whether a line's words stand at this edge of two more pages
// nearby.
func (m *margin) recurs(page int, l *edgeLine) bool {
	if len(l.words) < 3 || m.ordinary[l.text] {
		return false
	}
	repeats := 0
	for other := max(page-nearby, 0); other < min(page+nearby+1, len(m.edges)); other++ {
		for i := range m.edges[other] {
			if other != page && l.likeness(&m.edges[other][i].line) >= alike {
				repeats++
				break
			}
		}
	}
	return repeats >= 2
}

// length returns how much of a page's edge is not the author's. The margin ends
// at the first line of running text.
func (m *margin) length(page int, label string) int {
	length := 0
	for i := range m.edges[page] {
		switch l := &m.edges[page][i]; {
		case l.notice || l.carries(label) && (length == 0 || l.isNumber()) || m.recurs(page, l),
			!m.ordinary[l.text] && m.common.include(&l.line),
			signature.MatchString(l.text),
			// In a scan, a number that has been misread is still no word.
			len(m.common) > 0 && l.isSpeck(l.text) && !m.ordinary[l.text]:
			length = l.reach
		case len(l.text) > longestAside:
			return length
		}
	}
	return length
}

// carries reports whether the line is a page's number, alone or with a head.
func (l *edgeLine) carries(label string) bool {
	return slices.ContainsFunc(l.numbers, func(n folio) bool {
		// "I" and "Chapter V" are no page numbers.
		return strings.EqualFold(n.String(), label) && (!n.roman || l.isNumber() || len(label) > 1)
	})
}
