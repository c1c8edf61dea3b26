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
	// One form of header has no marker, and ends by saying where the small print went.
	smallPrintMoved = regexp.MustCompile(`(?m)^The "legal small print".*(?:\n.+)*`)
	endMarker       = regexp.MustCompile(`(?i)^[\s*]*(?:the )?end of (?:th(?:e|is) )?(?:copyrighted )?(?:the )?project gutenberg|^[\s*]*START: FULL LICENSE`)
)

// Unwrap returns the book in one of Project Gutenberg's files, with a record
// guessed from its header. It takes the pieces between the file's page marks,
// and reports false if they are not Project Gutenberg's.
func Unwrap(pieces []model.Page) (model.Item, bool) {
	if len(pieces) == 0 || !opening.MatchString(pieces[0].Text[:min(len(pieces[0].Text), openingSize)]) {
		return model.Item{}, false
	}
	texts := make([]string, len(pieces))
	for i, piece := range pieces {
		texts[i] = pagination.Tidy(piece.Text)
	}
	whole := strings.Join(texts, "\n")
	end := bodyEnd(whole)
	start := bodyStart(whole[:end])
	if start == 0 && end == len(whole) {
		return model.Item{}, false
	}
	end = start + withoutClosingHeader(whole[start:end])
	item := describe(whole[:start])
	var body []model.Page
	for i, text := range texts {
		if start <= len(text) && end >= 0 {
			text = text[max(start, 0):min(end, len(text))]
			body = append(body, model.Page{Text: removeNotes(text, i == 0 || start > 0), Label: pieces[i].Label})
		}
		start, end = start-len(texts[i])-1, end-len(texts[i])-1
	}
	item.Text = pagination.Marked(body)
	return item, true
}

// bodyStart returns where the header ends. Some files have both the marker and
// the small print.
func bodyStart(text string) int {
	header := text[:min(len(text), headerSize)]
	start := 0
	if at := startMarker.FindStringIndex(header); at != nil {
		start = at[1]
	}
	if strings.Contains(header[start:], "SMALL PRINT") {
		if at := smallPrintEnd.FindStringIndex(header[start:]); at != nil {
			start += at[1]
		}
	}
	if start == 0 {
		if at := smallPrintMoved.FindStringIndex(header); at != nil {
			start = at[1]
		}
	}
	return start
}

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

// withoutClosingHeader returns the length of a body, less the second header with
// which one form of file opens its licence.
func withoutClosingHeader(body string) int {
	back := max(len(body)-licenceSize, len(body)/2)
	if named := strings.Index(body[back:], "*This file should be named"); named >= 0 {
		if at := strings.LastIndex(body[back:back+named], "The Project Gutenberg E"); at >= 0 {
			return back + at
		}
	}
	return len(body)
}

// mayEnd spares most lines the slow regular expression.
func mayEnd(line string) bool {
	return strings.Contains(line, "utenberg") || strings.Contains(line, "UTENBERG") || strings.Contains(line, "LICENSE")
}
