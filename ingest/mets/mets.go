// Package mets reads the METS documents that put the files of a book's pages in
// order, as they accompany ALTO and HathiTrust's volumes.
package mets

import (
	"cmp"
	"io"
	"net/url"
	"slices"
	"strings"

	"github.com/polyshelf/polyshelf/ingest/decode"
	"github.com/polyshelf/polyshelf/model"
)

// Volume is what a METS document says of a book.
type Volume struct {
	// Item has no text. Its record, if any, is guessed from the document's MODS.
	Item  model.Item
	Pages []Page
}

// Page is one page of the physical structure.
type Page struct {
	Label string
	// Files are the paths of its image, its OCR and so on, with forward slashes.
	Files []string
}

type document struct {
	ID      string  `xml:"OBJID,attr"`
	Profile string  `xml:"PROFILE,attr"`
	MODS    []mods  `xml:"dmdSec>mdWrap>xmlData>mods"`
	Files   fileSet `xml:"fileSec"`
	Maps    []struct {
		Type string `xml:"TYPE,attr"`
		division
	} `xml:"structMap"`
}

type fileSet struct {
	Groups []fileSet `xml:"fileGrp"`
	Files  []struct {
		ID       string `xml:"ID,attr"`
		Location struct {
			Href string `xml:"href,attr"`
		} `xml:"FLocat"`
	} `xml:"file"`
}

type division struct {
	Order     int        `xml:"ORDER,attr"`
	Label     string     `xml:"ORDERLABEL,attr"`
	Pointers  []pointer  `xml:"fptr"`
	Divisions []division `xml:"div"`
}

// pointer names a file itself, or through the areas within it.
type pointer struct {
	ID    string    `xml:"FILEID,attr"`
	Parts []pointer `xml:",any"`
}

// Read reads a METS document.
func Read(r io.Reader) (*Volume, error) {
	var doc document
	if _, err := decode.MetadataXML(r, &doc); err != nil {
		return nil, err
	}
	volume := &Volume{}
	addresses := map[string]string{}
	doc.Files.collect(addresses)
	for _, structure := range doc.Maps {
		if volume.Pages == nil || strings.EqualFold(structure.Type, "physical") {
			volume.Pages = structure.appendPages(nil, addresses)
		}
	}
	if len(doc.MODS) > 0 {
		volume.Item.Record, volume.Item.Guessed = doc.MODS[0].record(), true
	}
	if strings.Contains(doc.Profile, "hathitrust") && doc.ID != "" {
		volume.Item.Key = decode.Key(doc.ID)
		volume.Item.Identify(model.SchemeHathi, doc.ID)
	}
	return volume, nil
}

func (s fileSet) collect(addresses map[string]string) {
	for _, file := range s.Files {
		address, _ := url.PathUnescape(file.Location.Href) // What is no URL is a plain path.
		addresses[file.ID] = strings.ReplaceAll(cmp.Or(address, file.Location.Href), `\`, "/")
	}
	for _, group := range s.Groups {
		group.collect(addresses)
	}
}

// appendPages adds the innermost divisions that point at files. Where those are
// parts of a page, they bear its label.
func (d division) appendPages(pages []Page, addresses map[string]string) []Page {
	before := len(pages)
	slices.SortStableFunc(d.Divisions, func(a, b division) int { return cmp.Compare(a.Order, b.Order) })
	for _, inner := range d.Divisions {
		inner.Label = cmp.Or(inner.Label, d.Label)
		pages = inner.appendPages(pages, addresses)
	}
	if len(pages) > before || len(d.Pointers) == 0 {
		return pages
	}
	return append(pages, Page{Label: strings.Trim(d.Label, " -"), Files: pointer{Parts: d.Pointers}.appendFiles(nil, addresses)})
}

func (p pointer) appendFiles(files []string, addresses map[string]string) []string {
	if address := addresses[p.ID]; address != "" {
		files = append(files, address)
	}
	for _, part := range p.Parts {
		files = part.appendFiles(files, addresses)
	}
	return files
}
