package decode

import (
	"encoding/xml"
	"errors"
	"io"
	"iter"
	"strings"
)

// Elements yields the start of each element that d comes to. The caller may
// consume an element, and then does not see its children. An error comes last.
func Elements(d *xml.Decoder) iter.Seq2[xml.StartElement, error] {
	return func(yield func(xml.StartElement, error) bool) {
		for {
			token, err := d.Token()
			if err != nil {
				if !errors.Is(err, io.EOF) {
					yield(xml.StartElement{}, err)
				}
				return
			}
			if start, ok := token.(xml.StartElement); ok && !yield(start, nil) {
				return
			}
		}
	}
}

// Attr returns an element's attribute, in whatever namespace and case, or "".
func Attr(element xml.StartElement, name string) string {
	for _, attr := range element.Attr {
		if strings.EqualFold(attr.Name.Local, name) {
			return attr.Value
		}
	}
	return ""
}
