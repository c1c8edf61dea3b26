// Package rdf reads the RDF file that Project Gutenberg publishes for each book.
package rdf

import (
	"encoding/xml"
	"io"
	"iter"
	"path"
	"strings"

	"github.com/polyshelf/polyshelf/ingest/decode"
	"github.com/polyshelf/polyshelf/model"
)

const relatorNamespace = "http://id.loc.gov/vocabulary/relators/"

type ebook struct {
	About     string   `xml:"about,attr"`
	Title     string   `xml:"title"`
	Creators  []agent  `xml:"creator>agent"`
	Languages []string `xml:"language>Description>value"`
	Subjects  []struct {
		Value    string `xml:"value"`
		MemberOf struct {
			Resource string `xml:"resource,attr"`
		} `xml:"memberOf"`
	} `xml:"subject>Description"`
	Summary string `xml:"marc520"`
	// FirstPrinted is the imprint of the book that was transcribed.
	FirstPrinted string `xml:"marc260"`
	Others       []struct {
		XMLName xml.Name
		Agents  []agent `xml:"agent"`
	} `xml:",any"`
}

type agent struct {
	Name  string `xml:"name"`
	Birth string `xml:"birthdate"`
	Death string `xml:"deathdate"`
}

// Read yields the record of one book.
func Read(r io.Reader) iter.Seq2[model.Item, error] { return decode.One(r, parse) }

func parse(r io.Reader) (model.Item, error) {
	var document struct {
		Book ebook `xml:"ebook"`
	}
	data, err := decode.MetadataXML(r, &document)
	if err != nil {
		return model.Item{}, err
	}
	record := document.Book.record()
	number := model.NewIdentifier(model.SchemeGutenberg, path.Base(document.Book.About)).Value
	if number == "" || record.Title == "" {
		return model.Item{}, model.Errorf(model.ErrInvalid, "it describes no Project Gutenberg book with a number and a title")
	}
	record.Original = model.Original{MediaType: "application/rdf+xml", Data: data}
	item := model.Item{Key: "pg" + number, Record: record}
	item.Identify(model.SchemeGutenberg, number)
	return item, nil
}

func (b ebook) record() *model.Record {
	r := &model.Record{Title: decode.Title(b.Title), Year: model.ParseYear(b.FirstPrinted), Description: model.Tidy(b.Summary)}
	if len(b.Languages) > 0 {
		r.Language = decode.Language(b.Languages[0])
	}
	agents := b.Creators
	for _, other := range b.Others {
		if other.XMLName.Space == relatorNamespace {
			agents = append(agents, other.Agents...)
		}
	}
	for _, a := range agents {
		r.AddAuthor(a.String())
	}
	for _, subject := range b.Subjects {
		if path.Base(subject.MemberOf.Resource) == "LCSH" {
			r.AddHeading(model.ParseHeading(subject.Value, model.LCSH))
		}
	}
	return r
}

// String spells a name as Project Gutenberg's other catalogues do.
func (a agent) String() string {
	name, life := model.Tidy(a.Name), era(a.Birth)+"-"+era(a.Death)
	if name == "" || life == "-" {
		return name
	}
	return name + ", " + life
}

func era(year string) string {
	year, before := strings.CutPrefix(strings.TrimSpace(year), "-")
	if before {
		return year + " BCE"
	}
	return year
}
