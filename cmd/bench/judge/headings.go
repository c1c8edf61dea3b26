package judge

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

const (
	// A heading is matched with topics if this many creators have it.
	headingCreators = 4
	// A topic retrieves this many books.
	retrievedBooks = 60
	nameWords      = 5
	stemLetters    = 5

	suggestionsRead  = 5
	votingNeighbours = 10
)

// Names are not expected to match the headings that give a book's form, nor to be
// credited for words that most headings have.
var (
	formHeading = regexp.MustCompile(`(?i)bildungsroman|drama|essays|fiction|literature|poetry|satire|stories|tales`)
	vagueStems  = []string{"and", "centu", "early", "for", "histo", "state", "the", "unite", "works"}
)

// retrieval is each visible topic's best books in some part of the library.
type retrieval struct {
	*library
	includes func(book int) bool
	books    [][]int
}

func (l *library) retrieve(includes func(book int) bool) retrieval {
	r := retrieval{library: l, includes: includes}
	for _, topic := range l.topics {
		shares := l.shares[topic.ID]
		r.books = append(r.books, first(filter(ranking(shares), func(b int) bool { return shares[b] > 0 && includes(b) }), retrievedBooks))
	}
	return r
}

// precisions says how well each topic retrieves a heading's books. It is nil if this
// part of the library has none.
func (r retrieval) precisions(heading string) []float64 {
	total := len(filter(r.carriers[heading], r.includes))
	if total == 0 {
		return nil
	}
	var precisions []float64
	for _, books := range r.books {
		precisions = append(precisions, averagePrecision(books, r.carries(heading), total))
	}
	return precisions
}

// headingPrecision chooses each heading's best topic on the taught books and scores
// it on the rest, and the other way round.
func (l *library) headingPrecision() float64 {
	taught := l.retrieve(func(b int) bool { return l.items[b].Taught })
	rest := l.retrieve(func(b int) bool { return !l.items[b].Taught })
	var precision mean
	for _, heading := range l.carriedBy(headingCreators) {
		if a, b := taught.precisions(heading), rest.precisions(heading); a != nil && b != nil {
			precision.add(a[ranking(b)[0]])
			precision.add(b[ranking(a)[0]])
		}
	}
	return precision.value()
}

// namesMatching is the share of headings that have a stem in common with the name of
// their best topic.
func (l *library) namesMatching() float64 {
	all := l.retrieve(func(int) bool { return true })
	var matching mean
	for _, heading := range l.carriedBy(headingCreators) {
		if precisions := all.precisions(heading); precisions != nil && !formHeading.MatchString(heading) {
			name := strings.Fields(l.topics[ranking(precisions)[0]].Name)
			named := stems(strings.Join(first(name, nameWords), " "))
			matching.addTruth(slices.ContainsFunc(stems(heading), func(stem string) bool { return slices.Contains(named, stem) }))
		}
	}
	return matching.value()
}

func stems(s string) []string {
	var stems []string
	for _, word := range letterRuns(s) {
		if stem := first([]rune(word), stemLetters); len(stem) > 2 && !slices.Contains(vagueStems, string(stem)) {
			stems = append(stems, string(stem))
		}
	}
	return stems
}

// suggestionF1 scores the suggestions for the books that were not taught. Only the
// headings that a taught book has can be right or wrong.
func (l *library) suggestionF1(suggest func(book int) []string) float64 {
	taught := make(map[string]bool)
	for b, item := range l.items {
		for _, heading := range l.headings[b] {
			taught[heading] = taught[heading] || item.Taught
		}
	}
	isTaught := func(heading string) bool { return taught[heading] }
	var score mean
	for b, item := range l.items {
		if wanted := filter(l.headings[b], isTaught); !item.Taught && len(wanted) > 0 {
			suggested := first(filter(suggest(b), isTaught), suggestionsRead)
			right := filter(suggested, func(heading string) bool { return slices.Contains(wanted, heading) })
			score.add(f1(len(right), len(suggested), len(wanted)))
		}
	}
	return score.value()
}

// neighboursVote ranks the headings of the nearest taught books, each of which votes
// with the square of its cosine.
func (l *library) neighboursVote(cosines []float64) []string {
	var headings []string
	votes := make(map[string]float64)
	for _, b := range first(filter(ranking(cosines), func(b int) bool { return l.items[b].Taught }), votingNeighbours) {
		for _, heading := range l.headings[b] {
			headings = append(headings, heading)
			votes[heading] += cosines[b] * cosines[b]
		}
	}
	return slices.SortedStableFunc(slices.Values(distinct(headings)), func(a, b string) int { return cmp.Compare(votes[b], votes[a]) })
}
