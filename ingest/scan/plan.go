package scan

import (
	"cmp"
	"io"
	"strings"

	"github.com/polyshelf/polyshelf/ingest/decode"
	"github.com/polyshelf/polyshelf/model/pagination"
)

// Plan is what the Archive knows of a book's leaves. Its zero value knows
// nothing.
type Plan struct {
	// Identifier is the item's, if a file gave it.
	Identifier string
	leaves     map[int]leaf
	// complete is true if the hidden leaves are listed too.
	complete bool
}

type leaf struct {
	label  string
	hidden bool
}

// note adds to what is known of a leaf. What was noted first stands.
func (p *Plan) note(number int, label string, hidden bool) {
	if p.leaves == nil {
		p.leaves = map[int]leaf{}
	}
	known := p.leaves[number]
	p.leaves[number] = leaf{label: cmp.Or(known.label, pagination.Label(label)), hidden: known.hidden || hidden}
}

// ReadScandata adds a "_scandata.xml" file.
func (p *Plan) ReadScandata(r io.Reader) error {
	var scandata struct {
		ID    string `xml:"bookData>bookId"`
		Pages []struct {
			Leaf   int    `xml:"leafNum,attr"`
			Shown  string `xml:"addToAccessFormats"`
			Number string `xml:"pageNumber"`
		} `xml:"pageData>page"`
	}
	if _, err := decode.MetadataXML(r, &scandata); err != nil {
		return err
	}
	p.Identifier, p.complete = cmp.Or(p.Identifier, strings.TrimSpace(scandata.ID)), true
	for _, page := range scandata.Pages {
		p.note(page.Leaf, page.Number, strings.TrimSpace(page.Shown) == "false")
	}
	return nil
}

// ReadPageNumbers adds a "_page_numbers.json" file, which lists shown leaves only.
func (p *Plan) ReadPageNumbers(r io.Reader) error {
	var numbers struct {
		Identifier string
		Pages      []struct {
			LeafNum    int
			PageNumber string
		}
	}
	if err := decode.MetadataJSON(r, &numbers); err != nil {
		return err
	}
	p.Identifier = cmp.Or(p.Identifier, numbers.Identifier)
	for _, page := range numbers.Pages {
		p.note(page.LeafNum, page.PageNumber, false)
	}
	return nil
}
