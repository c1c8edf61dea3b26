package marc

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/polyshelf/polyshelf/model"
)

// Provenance says how an added field was made. It is written as an 883.
type Provenance struct {
	// Process names the method. The program's name is put before it.
	Process string
	// Reviewed marks a field in which a person had a hand.
	Reviewed bool
	// Confidence is from 0 to 1.
	Confidence float32
	Date       time.Time
}

const (
	provenanceTag = "883"
	termTag       = "653"
	linkCode      = '8'
	processPrefix = agency + " "
)

// AddMade adds a field, and the 883 that says how it was made. A link number that
// no other field uses joins the two.
func (r *Record) AddMade(f Field, p Provenance) {
	link := Subfield{linkCode, strconv.Itoa(r.freeLink()) + `\p`}
	f.Subfields = append([]Subfield{link}, f.Subfields...)
	r.Add(f)
	indicators := "0 "
	if p.Reviewed {
		indicators = "1 "
	}
	r.Add(dataField(provenanceTag, indicators, link,
		Subfield{'a', processPrefix + p.Process},
		Subfield{'c', strconv.FormatFloat(float64(p.Confidence), 'f', 2, 32)},
		Subfield{'d', p.Date.UTC().Format("20060102")}))
}

// freeLink returns the lowest link number that is not in use. A link is written as
// `number.sequence\type`, and all but the number may be missing.
func (r *Record) freeLink() int {
	used := make(map[int]bool)
	for _, f := range r.Fields {
		for _, s := range f.Subfields {
			if s.Code == linkCode {
				digits, _, _ := strings.Cut(strings.ReplaceAll(s.Value, `\`, "."), ".")
				n, _ := strconv.Atoi(strings.TrimSpace(digits)) // What is no number clashes with none.
				used[n] = true
			}
		}
	}
	n := 1
	for used[n] {
		n++
	}
	return n
}

// TermField returns the field for a term that belongs to no thesaurus. Its
// indicators claim nothing, since the term may name a person, a place or a thing.
func TermField(term string) Field { return dataField(termTag, "  ", Subfield{'a', term}) }

// RemoveMadeTerms takes out the terms that [Record.AddMade] added in an earlier
// export, with their 883s. Cataloguers' terms and other programs' stay.
func (r *Record) RemoveMadeTerms() {
	var ours, stale []string
	for f := range r.Tagged(provenanceTag) {
		if link := f.Get(linkCode); link != "" && strings.HasPrefix(f.Get('a'), processPrefix) {
			ours = append(ours, link)
		}
	}
	for f := range r.Tagged(termTag) {
		if link := f.Get(linkCode); slices.Contains(ours, link) {
			stale = append(stale, link)
		}
	}
	r.Fields = slices.DeleteFunc(r.Fields, func(f Field) bool {
		return (f.Tag == termTag || f.Tag == provenanceTag) && slices.Contains(stale, f.Get(linkCode))
	})
}

// Headings returns the subject headings that the record states.
func (r *Record) Headings() []model.Heading { return r.describe().Headings }

// CataloguedField finds a heading in an original record, and returns a field that
// gives it to another book. Unlike [HeadingField], it keeps the cataloguer's codes
// for dates, places and forms, and any authority number.
func CataloguedField(original model.Original, h model.Heading) (Field, bool) {
	record, err := parseOriginal(original)
	if err != nil || record == nil {
		return Field{}, false
	}
	for _, f := range record.Fields {
		if f.heading(model.TrimPunctuation).Equal(h) {
			return f.reusable(), true
		}
	}
	return Field{}, false
}

// reusable returns a subject field without what ties it to its own record: links,
// relators, and the punctuation that closes each of its parts.
func (f Field) reusable() Field {
	relator := f.relatorCode()
	f.Subfields = slices.DeleteFunc(slices.Clone(f.Subfields), func(s Subfield) bool {
		return s.Code == relator || s.Code > '2' && s.Code <= '9'
	})
	for i, s := range f.Subfields {
		closesPart := i+1 == len(f.Subfields) || strings.IndexByte("vxyz012", f.Subfields[i+1].Code) >= 0
		if closesPart && s.Code >= 'a' {
			f.Subfields[i].Value = model.TrimPunctuation(s.Value)
		}
	}
	return f
}
