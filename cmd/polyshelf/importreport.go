package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/web"
)

// importFlags are those of every command that imports.
type importFlags struct {
	DryRun  bool `help:"Report what would happen to each item, and change nothing."`
	Strict  bool `help:"Fail if anything was skipped."`
	Verbose bool `help:"List every item, not only those that need attention." short:"v"`
}

// listLimit is how many items of one kind a brief report lists. Skips are never cut.
const listLimit = 20

// report writes out an import's outcomes, and returns an error if the flags make
// them a failure.
func (f importFlags) report(w io.Writer, outcomes []model.Outcome, finished bool) error {
	if !finished && len(outcomes) == 0 {
		return nil
	}
	out := bufio.NewWriter(w)
	tally := model.TallyOf(outcomes)
	if f.Verbose || f.DryRun {
		for _, o := range outcomes {
			fmt.Fprintf(out, "%-9s  %s\n", o.Status, describeOutcome(o))
		}
	} else {
		listOutcomes(out, "Imported with notes", listLimit, outcomes, func(o model.Outcome) bool {
			return len(o.Notes) > 0 && (o.Status == model.Added || o.Status == model.Updated || o.Status == model.Paired)
		})
		if tally[model.Waiting] > 0 { // Otherwise there may be no records at all.
			listOutcomes(out, "Texts without a record", listLimit, outcomes, func(o model.Outcome) bool { return o.Uncatalogued })
		}
		listOutcomes(out, "Records waiting for their texts", listLimit, outcomes, func(o model.Outcome) bool { return o.Status == model.Waiting })
		listOutcomes(out, "Skipped", len(outcomes), outcomes, func(o model.Outcome) bool { return o.Status == model.Skipped })
	}
	switch {
	case f.DryRun:
		fmt.Fprint(out, "Dry run, so nothing was changed: ")
	case !finished:
		fmt.Fprint(out, "Stopped early; run it again to go on. So far: ")
	}
	fmt.Fprintf(out, "%s.\n", tally)
	if f.Strict && tally[model.Skipped] > 0 {
		return errors.Join(out.Flush(), fmt.Errorf("skipped %s, and --strict was given", web.Count(tally[model.Skipped], "item")))
	}
	return out.Flush()
}

func listOutcomes(w io.Writer, title string, limit int, outcomes []model.Outcome, wanted func(model.Outcome) bool) {
	listed := slices.DeleteFunc(slices.Clone(outcomes), func(o model.Outcome) bool { return !wanted(o) })
	if len(listed) == 0 {
		return
	}
	fmt.Fprintf(w, "%s:\n", title)
	for _, o := range listed[:min(limit, len(listed))] {
		fmt.Fprintf(w, "  %s\n", describeOutcome(o))
	}
	if len(listed) > limit {
		fmt.Fprintf(w, "  and %s more, which --verbose lists\n", web.Number(len(listed)-limit))
	}
}

// describeOutcome returns one line, in which no file can drive the terminal.
func describeOutcome(o model.Outcome) string {
	line := o.Source
	if o.Key != "" {
		line += fmt.Sprintf(" [%s] %s", o.Key, web.Shorten(o.Title, 60))
	}
	if o.Pages > 0 {
		line += " (" + o.Extent() + ")"
	}
	if len(o.Notes) > 0 {
		line += ": " + strings.Join(o.Notes, "; ")
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, line)
}
