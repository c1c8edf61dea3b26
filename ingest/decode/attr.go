package decode

import (
	"encoding/xml"
	"strings"
)

// Attr returns an element's attribute, in whatever namespace and case, or "".
func Attr(element xml.StartElement, name string) string {
	for _, attr := range element.Attr {
		if strings.EqualFold(attr.Name.Local, name) {
			return attr.Value
		}
	}
	return ""
}
