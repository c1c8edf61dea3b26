package judge

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// rankingDepth is how much of each ranking TREC evaluates.
const rankingDepth = 1000

// Relevance returns the mean average precision of a TREC run, in the order of its
// lines, over the queries that have a relevant document in the judgements.
func Relevance(run, judgements string) (float64, error) {
	relevant, ranked := make(map[string][]string), make(map[string][]string)
	err := eachTRECLine(judgements, func(query, document string, grade int) {
		if grade > 0 {
			relevant[query] = append(relevant[query], document)
		}
	})
	if err != nil {
		return 0, fmt.Errorf("judgements: %w", err)
	}
	err = eachTRECLine(run, func(query, document string, _ int) { ranked[query] = append(ranked[query], document) })
	if err != nil {
		return 0, fmt.Errorf("run: %w", err)
	}
	var precision mean
	for _, query := range slices.Sorted(maps.Keys(relevant)) {
		wanted := distinct(relevant[query])
		isWanted := func(document string) bool { return slices.Contains(wanted, document) }
		precision.add(averagePrecision(first(distinct(ranked[query]), rankingDepth), isWanted, len(wanted)))
	}
	return precision.value(), nil
}

// eachTRECLine reads the columns that runs and judgements share. The number is a
// rank in the one and a grade in the other.
func eachTRECLine(file string, use func(query, document string, number int)) error {
	for i, line := range strings.Split(file, "\n") {
		fields := strings.Fields(line)
		if len(fields) == 0 {
			continue
		}
		if len(fields) < 4 {
			return fmt.Errorf("line %d has fewer than four columns", i+1)
		}
		number, err := strconv.Atoi(fields[3])
		if err != nil {
			return fmt.Errorf("line %d has %q where a whole number should be", i+1, fields[3])
		}
		use(fields[0], fields[2], number)
	}
	return nil
}
