package decode

import (
	"encoding/xml"
	"slices"
	"strings"

	"github.com/polyshelf/polyshelf/model"
)

// Node is an XML element with all that it holds, for documents whose shape is too
// loose for a struct. Text and elements keep their order, as titles mix them.
type Node struct {
	Start xml.StartElement
	parts []*Node
	text  string // Only a run of text has this, and it has no name.
}

// UnmarshalXML reads an element of any name.
func (n *Node) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	n.Start = start
	open := []*Node{n}
	for range 2 * maxTags { // Text may follow each tag.
		token, err := d.Token()
		if err != nil {
			return err
		}
		parent := open[len(open)-1]
		switch token := token.(type) {
		case xml.CharData:
			parent.parts = append(parent.parts, &Node{text: string(token)})
		case xml.StartElement:
			child := &Node{Start: token.Copy()}
			parent.parts, open = append(parent.parts, child), append(open, child)
		case xml.EndElement:
			if open = open[:len(open)-1]; len(open) == 0 {
				return nil
			}
		}
	}
	return errMetadataTooLarge
}

// MarshalXML writes the element under its own name.
func (n *Node) MarshalXML(e *xml.Encoder, _ xml.StartElement) error {
	if n.isText() {
		return e.EncodeToken(xml.CharData(n.text))
	}
	start := n.Start.Copy()
	// The encoder declares the namespaces afresh.
	start.Attr = slices.DeleteFunc(start.Attr, func(a xml.Attr) bool { return a.Name.Space == "xmlns" || a.Name.Local == "xmlns" })
	if err := e.EncodeToken(start); err != nil {
		return err
	}
	for _, part := range n.parts {
		if err := part.MarshalXML(e, start); err != nil {
			return err
		}
	}
	return e.EncodeToken(start.End())
}

func (n *Node) isText() bool { return n.Start.Name.Local == "" }

// Name is the element's, in lower case and without its namespace.
func (n *Node) Name() string { return strings.ToLower(n.Start.Name.Local) }

// Attr is [Attr] of the element.
func (n *Node) Attr(name string) string { return Attr(n.Start, name) }

// Children returns the elements directly within n.
func (n *Node) Children() []*Node { return slices.DeleteFunc(slices.Clone(n.parts), (*Node).isText) }

// All returns the outermost elements below n that lie on a path of names.
func (n *Node) All(path ...string) []*Node {
	if len(path) == 0 {
		return []*Node{n}
	}
	var found []*Node
	for _, part := range n.parts {
		if part.Name() == path[0] {
			found = append(found, part.All(path[1:]...)...)
		} else {
			found = append(found, part.All(path...)...)
		}
	}
	return found
}

// First returns the first element on a path, or an empty one.
func (n *Node) First(path ...string) *Node { return append(n.All(path...), &Node{})[0] }

// HasOwnText reports whether n has words outside its children.
func (n *Node) HasOwnText() bool {
	return slices.ContainsFunc(n.parts, func(part *Node) bool { return strings.TrimSpace(part.text) != "" })
}

// Text returns all the text within n, with its line breaks.
func (n *Node) Text() string {
	var all strings.Builder
	n.writeTo(&all)
	return all.String()
}

// String is [Node.Text] on one line.
func (n *Node) String() string { return model.Tidy(n.Text()) }

func (n *Node) writeTo(all *strings.Builder) {
	all.WriteString(n.text)
	if name := n.Name(); name == "lb" || name == "br" || name == "p" {
		all.WriteByte(' ')
	}
	for _, part := range n.parts {
		part.writeTo(all)
	}
}
