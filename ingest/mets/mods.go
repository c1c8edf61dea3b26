package mets

import (
	"cmp"
	"strings"

	"github.com/polyshelf/polyshelf/ingest/decode"
	"github.com/polyshelf/polyshelf/model"
)

// mods is the little of a MODS record that names a book.
type mods struct {
	Titles []struct {
		Article  string `xml:"nonSort"`
		Title    string `xml:"title"`
		Subtitle string `xml:"subTitle"`
	} `xml:"titleInfo"`
	Names []struct {
		Display string   `xml:"displayForm"`
		Parts   []string `xml:"namePart"`
	} `xml:"name"`
	Dates     []string `xml:"originInfo>dateIssued"`
	Languages []string `xml:"language>languageTerm"`
}

func (m mods) record() *model.Record {
	record := &model.Record{
		Year:     model.ParseYear(strings.Join(m.Dates, " ")),
		Language: decode.Language(cmp.Or(m.Languages...)),
	}
	if len(m.Titles) > 0 {
		first := m.Titles[0]
		record.Title = decode.Title(model.Tidy(first.Article+" "+first.Title) + "\n" + model.Tidy(first.Subtitle))
	}
	for _, name := range m.Names {
		record.AddAuthor(model.TrimPunctuation(cmp.Or(name.Display, strings.Join(name.Parts, ", "))))
	}
	return record
}
