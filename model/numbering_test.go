package model_test

import (
	"testing"

	"github.com/polyshelf/polyshelf/model"
)

func numbered(labels ...string) model.Numbering {
	pages := make([]model.Page, len(labels))
	for i, label := range labels {
		pages[i].Label = label
	}
	return model.NumberingOf(pages)
}

func TestNumberingKeepsEveryLabel(t *testing.T) {
	for runs, labels := range map[int][]string{
		0: {"", ""},
		1: {"", "8", "9", "10", "11", ""},
		2: {"A-1", "A-2", "B-3", "B-4"},
		3: {"1", "2", "", "4", "5", "1", "2"},
		4: {"xi", "xii", "xii", "1", "2"},
		5: {"0", "08", "09", "10", "12a", "99999999999999999999"},
	} {
		n := numbered(labels...)
		if len(n) != runs {
			t.Errorf("%q makes %d runs, want %d", labels, len(n), runs)
		}
		for position, want := range append(append([]string{""}, labels...), "") {
			if got := n.Label(position); got != want {
				t.Errorf("page %d of %q is labelled %q, want %q", position, labels, got, want)
			}
		}
	}
}
