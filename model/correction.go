package model

import (
	"strconv"
	"strings"
)

// Correction is what staff have changed in a book's record. It outlasts any
// import. A nil field leaves the record's own value, so that it follows the
// catalogue.
type Correction struct {
	Title    *string    `json:"title,omitempty"`
	Authors  *[]string  `json:"authors,omitempty"`
	Year     *int       `json:"year,omitempty"`
	Language *string    `json:"language,omitempty"`
	Headings *[]Heading `json:"headings,omitempty"`
}

// Apply returns the corrected record.
func (c Correction) Apply(r Record) Record {
	override(&r.Title, c.Title)
	override(&r.Authors, c.Authors)
	override(&r.Year, c.Year)
	override(&r.Language, c.Language)
	override(&r.Headings, c.Headings)
	return r
}

func override[T any](field, value *T) {
	if value != nil {
		*field = *value
	}
}

// RecordForm is the fields that staff may correct, as they type them. Lists have
// one element to a line.
type RecordForm struct {
	Title, Authors, Year, Language, Headings string
}

// FormOf spells out a record for correcting.
func FormOf(r Record) RecordForm {
	form := RecordForm{Title: r.Title, Authors: strings.Join(r.Authors, "\n"), Language: r.Language}
	if r.Year != 0 {
		form.Year = strconv.Itoa(r.Year)
	}
	headings := make([]string, len(r.Headings))
	for i, h := range r.Headings {
		headings[i] = h.String()
	}
	form.Headings = strings.Join(headings, "\n")
	return form
}
