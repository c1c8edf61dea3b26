// Package etext takes Project Gutenberg's books out of their wrapping: the
// header, the licence, and the notes of the volunteers who made the file.
package etext

import (
	"regexp"
	"strings"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/pagination"
)

const (
	// headerSize and licenceSize bound the wrapping at each end of a file.
	headerSize  = 24 << 10
	licenceSize = 40 << 10
	// openingSize is how soon a file names Project Gutenberg if it is theirs.
	openingSize = 2 << 10
)

var (
	opening = regexp.MustCompile(`(?i)project gutenberg(?:['’]s|.{0,4}\be-?(?:book|text))|gutenberg\.(?:org|net)`)
	// The marker may run over a few lines.
	startMarker   = regexp.MustCompile(`(?i)\*\*\* ?START OF (?:THE|THIS) (?:COPYRIGHTED )?PROJECT GUTENBERG(?:[^*]{0,300}\*\*\*+|.*)`)
	smallPrintEnd = regexp.MustCompile(`(?m)^.{0,4}\*END\*? ?THE SMALL PRINT.*|^\*+ ?SMALL PRINT.*\*END\*`)
	endMarker     = regexp.MustCompile(`(?i)^[\s*]*(?:the )?end of (?:th(?:e|is) )?(?:copyrighted )?(?:the )?project gutenberg|^[\s*]*START: FULL LICENSE`)
)

// Read returns the book in one of Project Gutenberg's texts, with a record
// guessed from its header. It reports false for any other text.
func Read(text string) (model.Item, bool) {
	if !opening.MatchString(text[:min(len(text), openingSize)]) {
		return model.Item{}, false
	}
	text = pagination.Tidy(text)
	start := bodyStart(text)
	end := start + bodyEnd(text[start:])
	if start == 0 && end == len(text) {
		return model.Item{}, false
	}
	item := describe(text[:start])
	item.Text = pagination.Cut(removeNotes(text[start:end]))
	return item, true
}

// bodyStart returns where the header ends. Some files have both the marker and
// the small print.
func bodyStart(text string) int {
	header := text[:min(len(text), headerSize, max(len(text)-len(licence(text)), 0))]
	start := 0
	if at := startMarker.FindStringIndex(header); at != nil {
		start = at[1]
	}
	if strings.Contains(header[start:], "SMALL PRINT") {
		if at := smallPrintEnd.FindStringIndex(header[start:]); at != nil {
			start += at[1]
		}
	}
	return start
}

func licence(text string) string { return text[bodyEnd(text):] }

// bodyEnd returns where the closing marker and the licence begin.
func bodyEnd(text string) int {
	end := max(len(text)-licenceSize, 0)
	for line := range strings.Lines(text[end:]) {
		if mayEnd(line) && endMarker.MatchString(line) {
			break
		}
		end += len(line)
	}
	return end
}

// mayEnd spares most lines the slow regular expression.
func mayEnd(line string) bool {
	return strings.Contains(line, "utenberg") || strings.Contains(line, "UTENBERG") || strings.Contains(line, "LICENSE")
}
