package main

import (
	"strings"
	"testing"

	"github.com/polyshelf/polyshelf/library/librarytest"
)

func TestExportingRecordsAndTopics(t *testing.T) {
	term := newTerminal(t, librarytest.SampleURL(t))
	for command, want := range map[string]string{
		"export marc":                  "</record>\n</collection>\n",
		"export marc --format iso2709": "\x1e\x1d",
		"export skos --public-url https://example.org/library": "@base <https://example.org/library/> .\n",
	} {
		if out := term.run(strings.Fields(command)...); !strings.HasSuffix(out, want) && !strings.HasPrefix(out, want) {
			t.Errorf("%s wrote %.200q", command, out)
		}
	}
}
