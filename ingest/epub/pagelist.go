package epub

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"io"
	"strings"

	"github.com/polyshelf/polyshelf/ingest/decode"
	"github.com/polyshelf/polyshelf/ingest/xhtml"
)

const ncxType = "application/x-dtbncx+xml"

// pageLabels holds the printed page numbers, by file and then by element id.
type pageLabels map[string]map[string]string

// pageList reads the first list of pages in EPUB 3's navigation document or EPUB 2's NCX.
func (p *packageDocument) pageList(files Container) (pageLabels, error) {
	labels := pageLabels{}
	for _, file := range p.Files {
		isNavigation := xhtml.HasWord(file.Properties, "nav") || file.MediaType == ncxType
		if len(labels) > 0 || !isNavigation {
			continue
		}
		if err := files(file.Href, func(r io.Reader) error { return labels.read(r, file.Href) }); err != nil {
			return nil, decode.Invalid(err, "%s", file.Href)
		}
	}
	return labels, nil
}

// pageTarget is an NCX pageTarget, or a link in a navigation document.
type pageTarget struct {
	Href    string `xml:"href,attr"`
	Text    string `xml:",chardata"`
	Span    string `xml:"span"`
	Label   string `xml:"navLabel>text"`
	Content struct {
		Src string `xml:"src,attr"`
	} `xml:"content"`
}

func (labels pageLabels) read(r io.Reader, base string) error {
	data, err := decode.Metadata(r)
	if err != nil {
		return err
	}
	d := decode.XML(bytes.NewReader(data))
	inList := false
	for element, err := range decode.Elements(d) {
		switch name := element.Name.Local; {
		case err != nil:
			return err
		case name == "nav":
			inList = xhtml.HasWord(decode.Attr(element, "type"), "page-list")
		case name == "pageTarget" || name == "a" && inList:
			if err := labels.add(d, element, base); err != nil {
				return err
			}
		}
	}
	return nil
}

func (labels pageLabels) add(d *xml.Decoder, element xml.StartElement, base string) error {
	var target pageTarget
	if err := d.DecodeElement(&target, &element); err != nil {
		return err
	}
	file, id := resolve(base, cmp.Or(target.Href, target.Content.Src))
	if labels[file] == nil {
		labels[file] = map[string]string{}
	}
	labels[file][id] = strings.TrimSpace(cmp.Or(target.Label, target.Span, target.Text))
	return nil
}
