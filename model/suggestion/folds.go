package suggestion

import "slices"

const (
	folds = 5
	// uncatalogued is the fold of the books without headings, whom all the others teach.
	uncatalogued = folds
)

// teaches reports whether the book is an example for those of a fold.
func (b *book) teaches(fold int) bool { return b.fold != fold && b.fold != uncatalogued }

// deal gives each book its fold, and returns the books of each. Where a few creators
// wrote everything, only works are kept together, or nobody would be left to teach.
func (c *catalogue) deal() [folds + 1][]*book {
	catalogued := slices.DeleteFunc(slices.Clone(c.books), func(b *book) bool { return len(b.headings) == 0 })
	circles := circlesOf(catalogued, true)
	if len(circles) < folds {
		circles = circlesOf(catalogued, false)
	}
	var byFold [folds + 1][]*book
	for _, circle := range circles {
		smallest := 0
		for fold := range folds {
			if len(byFold[fold]) < len(byFold[smallest]) {
				smallest = fold
			}
		}
		byFold[smallest] = append(byFold[smallest], circle...)
	}
	byFold[uncatalogued] = slices.DeleteFunc(slices.Clone(c.books), func(b *book) bool { return len(b.headings) > 0 })
	for fold, books := range byFold {
		for _, b := range books {
			b.fold = fold
		}
	}
	return byFold
}

// circlesOf gathers the books that are linked through their works and, if asked,
// through their creators.
func circlesOf(books []*book, byCreator bool) [][]*book {
	ties := func(b *book) []string {
		if byCreator {
			return []string{"work " + b.Work.Key, "creator " + b.Creator()}
		}
		return []string{"work " + b.Work.Key}
	}
	tied := make(map[string][]*book)
	for _, b := range books {
		for _, tie := range ties(b) {
			tied[tie] = append(tied[tie], b)
		}
	}
	var circles [][]*book
	seen := make(map[*book]bool)
	for _, first := range books {
		var circle []*book
		for waiting := []*book{first}; len(waiting) > 0; waiting = waiting[1:] {
			if b := waiting[0]; !seen[b] {
				seen[b], circle = true, append(circle, b)
				for _, tie := range ties(b) {
					waiting = append(waiting, tied[tie]...)
					delete(tied, tie)
				}
			}
		}
		if circle != nil {
			circles = append(circles, circle)
		}
	}
	return circles
}
