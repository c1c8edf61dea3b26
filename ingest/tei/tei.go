// Package tei reads books encoded by the Text Encoding Initiative's guidelines,
// P4 or P5, and in the Text Creation Partnership's older form.
package tei

import (
	"encoding/xml"
	"html"
	"io"
	"regexp"
	"strings"

	"github.com/polyshelf/polyshelf/ingest/decode"
	"github.com/polyshelf/polyshelf/ingest/prose"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/pagination"
)

// Read reads a book's text, with a page for each page break, and the record in
// its header.
func Read(r io.Reader) (model.Item, error) {
	var item model.Item
	body := reader{d: decode.XML(r)}
	for element, err := range decode.Elements(body.d) {
		if err != nil {
			return model.Item{}, err
		}
		switch name(element.Name) {
		case "teiheader", "header":
			var header decode.Node
			if err = body.d.DecodeElement(&header, &element); item.Record == nil {
				item.Record = describe(&header)
			}
		case "text":
			err = body.readChildren(element)
		}
		if err != nil {
			return model.Item{}, err
		}
	}
	pages, err := body.Pages()
	if err != nil {
		return model.Item{}, err
	}
	item.Guessed = item.Record != nil && item.Record.Title == ""
	item.Text = pagination.Marked(pages)
	if body.hasHeads && item.Text.Pagination == model.PagesPrinted {
		item.Text = pagination.Printed(pages)
	}
	return item, nil
}

// name is in lower case, since the Text Creation Partnership's are capitals.
func name(n xml.Name) string { return strings.ToLower(n.Local) }

// gaps are what stands around the elements that are not part of a line.
var gaps = func() map[string]prose.Gap {
	gaps := map[string]prose.Gap{}
	for gap, names := range map[prose.Gap]string{
		prose.Paragraph: "p ab head div div0 div1 div2 div3 div4 div5 div6 div7 lg list table sp note figure fw opener closer " +
			"argument epigraph trailer byline titlepart docimprint docedition text front body back entry",
		prose.Line:  "l item row speaker dateline salute signed addrline docauthor castitem",
		prose.Space: "cell label stage cb pubplace publisher docdate",
	} {
		for name := range strings.FieldsSeq(names) {
			gaps[name] = gap
		}
	}
	return gaps
}()

// joiners are how the Text Creation Partnership marks a word split over lines.
var joiners = strings.NewReplacer("\u2223", "", "\u00a6", "", "\u00ad", "")

// isoEntity matches the entities that P4 takes from ISO's sets, as HTML5 does.
var isoEntity = regexp.MustCompile(`&\w+;`)

// pictureMark matches what encoders put in a figure that has no printed caption.
var pictureMark = regexp.MustCompile(`(?i)\[[^\]]{0,40}\b(?:image|illustration)s?\b[^\]]{0,40}\]`)

type reader struct {
	prose.Builder
	d *xml.Decoder
	// joining is true after a break that falls within a word.
	joining bool
	// hasHeads is true if the running heads were transcribed too.
	hasHeads bool
	// figures counts the figures that are open.
	figures int
}

// readChildren reads to the end of an element. The decoder bounds the depth.
func (r *reader) readChildren(parent xml.StartElement) error {
	// Of an editor's alternatives, the first will do.
	choosing, chosen := name(parent.Name) == "choice" || name(parent.Name) == "app", false
	for r.Err() == nil {
		token, err := r.d.Token()
		if err != nil {
			return err
		}
		switch token := token.(type) {
		case xml.EndElement:
			return nil
		case xml.CharData:
			if !choosing {
				r.write(string(token))
			}
		case xml.StartElement:
			if chosen {
				err = r.d.Skip()
			} else {
				err = r.readElement(token)
			}
			chosen = choosing
		}
		if err != nil {
			return err
		}
	}
	return r.Err()
}

func (r *reader) write(text string) {
	if r.joining {
		text = strings.TrimLeft(text, " \t\r\n")
		r.joining = text == ""
	}
	if strings.Contains(text, "&") {
		text = isoEntity.ReplaceAllStringFunc(text, html.UnescapeString)
	}
	if r.figures > 0 {
		text = pictureMark.ReplaceAllString(text, "")
	}
	r.Write(joiners.Replace(text))
}

func (r *reader) readElement(element xml.StartElement) error {
	switch name(element.Name) {
	case "pb":
		r.Turn(decode.Attr(element, "n"))
	case "lb":
		if r.joining = decode.Attr(element, "break") == "no"; r.joining {
			r.Join()
		} else {
			r.Break(prose.Line)
		}
	case "figure":
		r.figures++
		defer func() { r.figures-- }()
	case "fw":
		r.hasHeads = true
	case "gap":
		r.Write(gapMark(element))
		return r.d.Skip()
	case "figdesc", "desc", "del", "teiheader":
		return r.d.Skip()
	}
	gap := gaps[name(element.Name)]
	r.Break(gap)
	defer r.Break(gap)
	return r.readChildren(element)
}

// gapMark stands for what the transcriber could not read.
func gapMark(gap xml.StartElement) string {
	if strings.Contains(decode.Attr(gap, "extent"), "letter") {
		return "•"
	}
	return "[…]"
}
