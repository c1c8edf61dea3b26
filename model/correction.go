package model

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
