package model

import (
	"cmp"
	"fmt"
	"strings"
)

// Outcome is what an import did with one item, or with a file that it could not read.
type Outcome struct {
	Source string
	Status Status
	// Key and Title are those of the book or, while it waits, of the record.
	Key, Title string
	// Pages and Pagination describe the item's text, if it has one.
	Pages      int
	Pagination Pagination
	// Notes give the reason for a skip, and tell of what was mended or left out.
	Notes []string
	// Uncatalogued marks a text that no record describes.
	Uncatalogued bool
}

// Extent says how many pages the item brought and what they are, or is empty.
func (o Outcome) Extent() string {
	switch o.Pages {
	case 0:
		return ""
	case 1:
		return fmt.Sprintf("1 %s page", o.Pagination)
	}
	return fmt.Sprintf("%d %s pages", o.Pages, o.Pagination)
}

// Status is the kind of an [Outcome].
type Status string

// The statuses.
const (
	Added     Status = "added"
	Updated   Status = "updated"
	Unchanged Status = "unchanged"
	Paired    Status = "paired"  // A record for a book that the same import added.
	Waiting   Status = "waiting" // A record whose text has not arrived.
	Skipped   Status = "skipped"
)

// Statuses lists every status, in the order in which reports show them.
var Statuses = []Status{Added, Updated, Unchanged, Paired, Waiting, Skipped}

// Tally counts outcomes.
type Tally map[Status]int

// TallyOf counts outcomes by status.
func TallyOf(outcomes []Outcome) Tally {
	tally := Tally{}
	for _, o := range outcomes {
		tally[o.Status]++
	}
	return tally
}

// String gives the counts in words: "3 added, 1 skipped".
func (t Tally) String() string {
	var parts []string
	for _, status := range Statuses {
		if t[status] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", t[status], status.phrase()))
		}
	}
	return cmp.Or(strings.Join(parts, ", "), "nothing found to import")
}

func (s Status) phrase() string {
	switch s {
	case Paired:
		return "paired with a new book"
	case Waiting:
		return "waiting for a text"
	default:
		return string(s)
	}
}
